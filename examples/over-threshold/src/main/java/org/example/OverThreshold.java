package org.example;

import org.parley.api.Parameter;
import org.parley.api.Setup;
import org.parley.multiset.Expression;
import org.parley.multiset.MultisetProtocol;
import org.parley.multiset.Query;

/** The elements that at least {@code threshold} parties hold: Rd_{t−1}(S₁ ∪ … ∪ Sₙ). */
public final class OverThreshold extends MultisetProtocol {
    private static final Parameter<Integer> THRESHOLD = Parameter.integer(
                    "threshold", "how many parties must hold an element", 2, 1000)
            .orElse(2);

    public OverThreshold() {
        super("over-threshold", THRESHOLD);
    }

    @Override
    protected Query query(Setup setup) {
        Expression all =
                Expression.union(setup, party -> Expression.set(party, setup.size(), 1, input -> input.lines()));
        return Query.of(all.reduce(setup.get(THRESHOLD) - 1));
    }

    @Override
    protected String output(Setup setup) {
        return "Everyone learns the elements that at least " + setup.get(THRESHOLD)
                + " parties hold, and how many hold each, but not who.";
    }
}
