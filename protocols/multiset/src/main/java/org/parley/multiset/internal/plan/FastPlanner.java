package org.parley.multiset.internal.plan;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private final Prices prices;
    private final Map<List<Object>, LookupTable> tables = new HashMap<>();

    FastPlanner(Layout layout, Prices prices) {
        super(layout);
        this.prices = prices;
    }

    @Override
    Method method(List<Formula> formulas, boolean search) {
        if (search) {
            return Method.PROBE;
        }
        Formula formula = formulas.get(0);
        if (formula.owner() != Formula.SHARED || isPlainUnion(formula)) {
            return Method.COLLECT;
        }
        Conjunction conjunction = new Conjunction(formula, false);
        // A probe tests one copy of one element, so there must be a party who holds all copies in the result.
        if (!conjunction.own.isEmpty()) {
            return layout.privateProbes() ? Method.PRIVATE_PROBE : Method.PROBE;
        }
        boolean pooled = layout.privateProbes()
                && conjunction.unions.size() == 1
                && conjunction.unions.keySet().stream().allMatch(FastPlanner::isPlainUnion);
        return pooled ? Method.PRIVATE_PROBE : Method.DECRYPT;
    }

    private static boolean isPlainUnion(Formula formula) {
        return formula instanceof Formula.Union
                && formula.operands().stream().allMatch(operand -> operand.owner() != Formula.SHARED);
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
            case PROBE, PRIVATE_PROBE -> probe(formula, new Conjunction(formula, search), method, bounds);
        };
    }

    private Question probe(Formula formula, Conjunction conjunction, Method method, Bounds bounds) {
        List<Own> sets = conjunction.ownSets(bounds.height());
        if (sets.isEmpty()) {
            return method == Method.PRIVATE_PROBE
                    ? pooled(formula, conjunction, bounds)
                    : new Question(formula, holders(formula), operands(conjunction, sets), bounds);
        }
        Own reader = Collections.min(sets, Comparator.comparingInt(Own::size));
        sets.remove(reader);
        List<LookupTable> stored = tablesFor(sets, reader);
        List<Own> asPolynomials = stored.isEmpty() ? sets : List.of();
        List<Reduction> conditions = method == Method.PRIVATE_PROBE
                ? operandsUpTo(bounds.height(), conjunction, asPolynomials)
                : operands(conjunction, asPolynomials);
        return new Question(formula, List.of(reader), conditions, stored, bounds, Optional.empty());
    }

    private Question pooled(Formula formula, Conjunction conjunction, Bounds bounds) {
        Map.Entry<Formula, Integer> only =
                conjunction.unions.entrySet().iterator().next();
        Question union = question(only.getKey(), Method.COLLECT, false);
        return new Question(
                formula,
                holders(formula),
                operandsUpTo(1, conjunction, List.of()),
                List.of(),
                bounds,
                Optional.of(new Question.Pool(union, only.getValue())));
    }

    /** The sets as tables, or none if polynomials are cheaper. */
    private List<LookupTable> tablesFor(List<Own> sets, Own reader) {
        int keys = sets.stream().mapToInt(Own::size).max().orElse(0);
        if (!layout.tables() || keys == 0 || keys > LookupTable.MAX_KEYS) {
            return List.of();
        }
        LookupTable.Shape shape = LookupTable.Shape.holding(keys);
        double coefficients = sets.stream()
                .mapToInt(own -> layout.capacity(own.bounds()) + 1)
                .max()
                .orElse(0);
        double forEachPost = sets.size() * (prices.encrypt() + prices.add());
        double byTable =
                shape.cells() * forEachPost + reader.size() * (shape.columns() * prices.add() + prices.encrypt());
        double byPolynomial = coefficients * (layout.bins() * forEachPost + reader.size() * prices.term());
        return byPolynomial <= byTable
                ? List.of()
                : sets.stream()
                        .map(own -> tables.computeIfAbsent(
                                List.of(own, shape),
                                key -> new LookupTable(own, shape, "table-" + (tables.size() + 1))))
                        .collect(toList());
    }

    /**
     * Conditions that hold for the first {@code copies} copies of an element only. Copy m is in Rd_t of a union if the union
     * has t + m, so no party need put in more than that, which bounds the load of a bin.
     */
    private List<Reduction> operandsUpTo(int copies, Conjunction conjunction, List<Own> sets) {
        List<Reduction> operands = new ArrayList<>();
        sets.forEach(own -> operands.add(reduction(encrypted(own), 0)));
        conjunction.unions.forEach((union, by) ->
                operands.add(reduction(product(union.operands(), Bounds.clamp((long) by + copies)), by)));
        return operands;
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
