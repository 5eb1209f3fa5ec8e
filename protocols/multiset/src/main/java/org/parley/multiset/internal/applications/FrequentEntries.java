package org.parley.multiset.internal.applications;

import java.util.LinkedHashMap;
import java.util.Map;
import org.parley.api.BadInputException;
import org.parley.api.Parameter;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.multiset.Answer;
import org.parley.multiset.Expression;
import org.parley.multiset.MultisetProtocol;
import org.parley.multiset.Query;

/** The protocol {@code at-least}: the entries that are on at least t lists, and on how many. */
public final class FrequentEntries extends MultisetProtocol {
    private static final Parameter<Integer> LEAST =
            Parameter.integer("t", "on how many lists an entry must be", 2, 1000);

    private record Frequent(Map<String, Integer> holders) implements Result {
        @Override
        public Map<String, Map<String, Integer>> fields() {
            return Map.of("elements", holders);
        }

        @Override
        public String toString() {
            return "Frequent[redacted]";
        }
    }

    public FrequentEntries() {
        super("at-least", LEAST);
    }

    @Override
    public void checkSetup(Setup setup) {
        if (setup.get(LEAST) > setup.parties()) {
            throw new BadInputException("No entry can be on " + setup.get(LEAST) + " of " + setup.parties()
                    + " lists. Choose a lower number, or more people.");
        }
        super.checkSetup(setup);
    }

    @Override
    protected Query query(Setup setup) {
        return Query.of(Expression.union(setup, party -> DistinctEntries.of(setup, party))
                .reduce(setup.get(LEAST) - 1));
    }

    @Override
    protected Result result(Setup setup, Answer answer) {
        Map<String, Integer> holders = new LinkedHashMap<>();
        answer.elements().counts().forEach((entry, left) -> holders.put(entry, left + setup.get(LEAST) - 1));
        return new Frequent(holders);
    }

    @Override
    protected String output(Setup setup) {
        return "Every party learns the entries that are on at least " + setup.get(LEAST)
                + " lists, even those that are not on their own, and on how many lists each is, but not on whose.";
    }
}
