package org.parley.multiset.internal.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.parley.multiset.internal.formula.Bounds;
import org.parley.multiset.internal.formula.Formula;
import org.parley.multiset.internal.plan.Level.Method;
import org.parley.multiset.internal.plan.Poly.Reduction;

/**
 * Rewrites a formula as an intersection of reduced unions and of sets that single parties work out in the clear, by
 * Rd_t(A ∩ B) = Rd_t(A) ∩ Rd_t(B) and Rd_s(Rd_t(A)) = Rd_{s+t}(A). Where it can, it then probes candidates instead of
 * computing the result's polynomial.
 */
final class FastPlanner extends Planner {
    @Override
    Method method(List<Formula> formulas, boolean search) {
        if (search) {
            return Method.PROBE;
        }
        Formula formula = formulas.get(0);
        if (formula.owner() != Formula.SHARED
                || (formula instanceof Formula.Union
                        && formula.operands().stream().allMatch(operand -> operand.owner() != Formula.SHARED))) {
            return Method.COLLECT;
        }
        // A probe tests one copy of one element, so there must be a party who holds all copies in the result.
        return new Conjunction(formula, false).own.isEmpty() ? Method.DECRYPT : Method.PROBE;
    }

    @Override
    Question question(Formula formula, Method method, boolean search) {
        Bounds bounds = search ? formula.bounds().cappedAt(1) : formula.bounds();
        if (bounds.size() == 0) {
            return new Question(formula, List.of(), List.of(), bounds);
        }
        return switch (method) {
            case COLLECT ->
                new Question(
                        formula,
                        byOwner(
                                formula instanceof Formula.Union ? formula.operands() : List.of(formula),
                                Integer.MAX_VALUE),
                        List.of(),
                        bounds);
            case DECRYPT -> new Question(formula, holders(formula), List.of(reduction(polynomial(formula), 0)), bounds);
            case PROBE -> probe(formula, new Conjunction(formula, search), bounds);
        };
    }

    private Question probe(Formula formula, Conjunction conjunction, Bounds bounds) {
        List<Own> sets = conjunction.ownSets(bounds.height());
        if (sets.isEmpty()) {
            return new Question(formula, holders(formula), operands(conjunction, sets), bounds);
        }
        Own reader = Collections.min(sets, Comparator.comparingInt(Own::size));
        sets.remove(reader);
        return new Question(formula, List.of(reader), operands(conjunction, sets), bounds);
    }

    @Override
    Poly combination(Formula formula) {
        Conjunction conjunction = new Conjunction(formula, false);
        List<Reduction> operands =
                operands(conjunction, conjunction.ownSets(formula.bounds().height()));
        return operands.size() == 1 && operands.get(0).by() == 0
                ? operands.get(0).of()
                : mixture(operands);
    }

    private List<Reduction> operands(Conjunction conjunction, List<Own> sets) {
        List<Reduction> operands = new ArrayList<>();
        sets.forEach(own -> operands.add(reduction(encrypted(own), 0)));
        conjunction.unions.forEach((union, by) -> operands.add(reduction(polynomial(union), by)));
        return operands;
    }

    /** The operands of a formula's outermost intersection, once all reductions are pushed into them. */
    private static final class Conjunction {
        final Map<Integer, List<Formula>> own = new TreeMap<>();
        final Map<Formula, Integer> unions = new LinkedHashMap<>();
        private final boolean membershipOnly;

        Conjunction(Formula formula, boolean membershipOnly) {
            this.membershipOnly = membershipOnly;
            add(formula, 0);
        }

        private void add(Formula formula, long by) {
            int reduction = (int) Math.min(by, Integer.MAX_VALUE);
            if (formula instanceof Formula.Reduced reduced) {
                add(reduced.of(), by + reduced.by());
            } else if (formula instanceof Formula.Intersection) {
                formula.operands().forEach(operand -> add(operand, by));
            } else if (formula.owner() == Formula.SHARED) {
                unions.merge(formula, reduction, Math::max);
            } else {
                own.computeIfAbsent(formula.owner(), party -> new ArrayList<>())
                        .add(changesNothing(formula, reduction) ? formula : new Formula.Reduced(reduction, formula));
            }
        }

        /** Fewer copies of a set have the same members, so one encryption of it serves every level. */
        private boolean changesNothing(Formula formula, int reduction) {
            return reduction == 0
                    || (membershipOnly
                            && formula instanceof Formula.Held held
                            && held.shape() == Formula.Shape.SET
                            && reduction < held.copies());
        }

        List<Own> ownSets(int maxMultiplicity) {
            return own.values().stream()
                    .map(formulas -> Own.of(Formula.intersection(formulas), maxMultiplicity))
                    .collect(Collectors.toCollection(ArrayList::new));
        }
    }
}
