package org.parley.multiset.internal.applications;

import org.parley.api.Parameter;
import org.parley.api.Setup;
import org.parley.multiset.Expression;
import org.parley.multiset.MultisetProtocol;
import org.parley.multiset.Query;

/** The protocol {@code multiset}: the value of an expression that is given as text. */
public final class AnyExpression extends MultisetProtocol {
    private static final Parameter<String> EXPRESSION =
            Parameter.of("expr", "what to compute, as in rd(1, S1 + S2) & S3", text -> text);

    public AnyExpression() {
        super("multiset", EXPRESSION);
    }

    @Override
    protected Query query(Setup setup) {
        return Query.of(Expression.parse(setup.get(EXPRESSION), setup));
    }

    @Override
    protected String output(Setup setup) {
        return "Every party learns the expression's value with multiplicities, but not who held an element. Read the"
                + " expression before you join: one such as S1 + S2 gives away whole inputs.";
    }
}
