package org.parley.multiset.internal.applications;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Parameter;
import org.parley.api.Setup;
import org.parley.multiset.Expression;
import org.parley.multiset.MultisetProtocol;
import org.parley.multiset.Query;

/** The protocol {@code multiset}: the value of an expression that is given as text. */
public final class AnyExpression extends MultisetProtocol {
    private static final Parameter<String> EXPRESSION =
            Parameter.of("expr", "what to compute, as in rd(1, S1 + S2) & S3", text -> text);

    private static final Parameter<Integer> COPIES = Parameter.integer(
                    "copies",
                    "how often a list may hold one element; by default any number of times. A low bound makes some large jobs far cheaper",
                    1,
                    Input.MAX_LINES)
            .orElseGet(Setup::size);

    public AnyExpression() {
        super("multiset", EXPRESSION, COPIES);
    }

    @Override
    public void checkSetup(Setup setup) {
        Map<String, String> withoutRepeats = new HashMap<>(setup.parameters());
        withoutRepeats.put(COPIES.name(), "1");
        Optional<String> excess = excess(setup);
        if (excess.isPresent()
                && !excess(new Setup(setup.parties(), setup.size(), withoutRepeats))
                        .isPresent()) {
            throw new BadInputException("multiset is too large a job for " + setup.parties() + " parties with "
                    + setup.size() + " entries each: " + excess.get()
                    + ". It fits with the parameter copies=1, if no list holds an element twice.");
        }
        super.checkSetup(setup);
    }

    @Override
    public void checkInput(Setup setup, Input input) {
        Expression.checkCopies(setup, input, setup.get(COPIES));
    }

    @Override
    protected Query query(Setup setup) {
        return Query.of(Expression.parse(setup.get(EXPRESSION), setup, setup.get(COPIES)));
    }

    @Override
    protected String output(Setup setup) {
        return "Every party learns the expression's value with multiplicities, but not who held an element. Read the"
                + " expression before you join: one such as S1 + S2 gives away whole inputs.";
    }
}
