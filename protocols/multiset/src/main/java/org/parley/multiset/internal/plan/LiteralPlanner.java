package org.parley.multiset.internal.plan;

import static java.util.stream.Collectors.toList;

import java.util.List;
import org.parley.multiset.internal.formula.Bounds;
import org.parley.multiset.internal.formula.Formula;
import org.parley.multiset.internal.plan.Level.Method;

/** One operation on encrypted polynomials for each node of the formula, and the result decrypted whole. */
final class LiteralPlanner extends Planner {
    LiteralPlanner(Layout layout) {
        super(layout);
    }

    @Override
    Method method(List<Formula> formulas, boolean search) {
        return Method.DECRYPT;
    }

    @Override
    Question question(Formula formula, Method method, boolean search) {
        Bounds bounds = search ? formula.bounds().cappedAt(1) : formula.bounds();
        return new Question(formula, holders(formula), List.of(reduction(polynomial(formula), 0)), bounds);
    }

    @Override
    Poly combination(Formula formula) {
        int by = formula instanceof Formula.Reduced reduced ? reduced.by() : 0;
        return mixture(formula.operands().stream()
                .map(operand -> reduction(polynomial(operand), by))
                .collect(toList()));
    }
}
