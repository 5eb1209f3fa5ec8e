package org.parley.multiset.internal.plan;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.parley.multiset.internal.formula.Bounds;
import org.parley.multiset.internal.formula.Formula;
import org.parley.multiset.internal.plan.Level.Method;
import org.parley.multiset.internal.plan.Poly.Reduction;

/** Decides which polynomials to compute for a formula, and how to read its value from them. */
abstract class Planner {
    final Layout layout;
    private final Map<Object, Poly> made = new HashMap<>();
    private final List<Poly> fresh = new ArrayList<>();

    Planner(Layout layout) {
        this.layout = layout;
    }

    /** How the formulas of a level are read. Without {@code search} there is exactly one. */
    abstract Method method(List<Formula> formulas, boolean search);

    abstract Question question(Formula formula, Method method, boolean search);

    /** The polynomial of a formula that is neither an input nor a union. */
    abstract Poly combination(Formula formula);

    /** The polynomials made since the last call, each after those it is made from. */
    final List<Poly> takeFresh() {
        List<Poly> taken = List.copyOf(fresh);
        fresh.clear();
        return taken;
    }

    final Poly polynomial(Formula formula) {
        if (formula instanceof Formula.Held) {
            return encrypted(Own.of(formula));
        }
        Poly known = made.get(formula);
        if (known == null) {
            known = formula instanceof Formula.Union
                    ? product(formula.operands(), Integer.MAX_VALUE)
                    : combination(formula);
            made.put(formula, known);
        }
        return known;
    }

    final Poly encrypted(Own own) {
        return made.computeIfAbsent(own, ignored -> register(new Poly.Encrypted(own, layout.capacity(own.bounds()))));
    }

    /** The random multipliers have the highest degree among the operands, which makes the sum uniform. */
    final Poly mixture(List<Reduction> operands) {
        int highest = operands.stream()
                .mapToInt(operand -> operand.of().degree())
                .max()
                .orElse(0);
        return register(new Poly.Mixture(operands, Bounds.clamp(2L * highest)));
    }

    /** Derivatives past the degree are zero and add nothing. */
    static Reduction reduction(Poly of, long by) {
        return new Reduction(of, (int) Math.min(by, of.degree()));
    }

    /** The union, with no more than so many copies of an element from any one party. */
    final Poly product(List<Formula> operands, int maxMultiplicity) {
        Optional<Poly> base = operands.stream()
                .filter(operand -> operand.owner() == Formula.SHARED)
                .findAny()
                .map(this::polynomial);
        List<Own> factors = byOwner(operands, maxMultiplicity);
        long degree = base.map(Poly::degree).orElse(0)
                + factors.stream()
                        .mapToLong(factor -> layout.capacity(factor.bounds()))
                        .sum();
        return register(new Poly.Product(base, factors, Bounds.clamp(degree)));
    }

    private Poly register(Poly poly) {
        fresh.add(poly);
        return poly;
    }

    /** Sets of as few parties as possible that between them hold every element of the formula's value, each once. */
    static List<Own> holders(Formula formula) {
        return byOwner(cover(formula), 1);
    }

    private static List<Formula> cover(Formula formula) {
        if (formula.owner() != Formula.SHARED) {
            return List.of(formula);
        }
        Stream<List<Formula>> covers = formula.operands().stream().map(Planner::cover);
        if (formula instanceof Formula.Union) {
            return covers.flatMap(List::stream).collect(toList());
        }
        return covers.min(Comparator.<List<Formula>>comparingLong(cover ->
                                cover.stream().map(Formula::owner).distinct().count())
                        .thenComparingLong(cover -> cover.stream()
                                .mapToLong(part -> part.bounds().distinct())
                                .sum()))
                .get();
    }

    /** The union of each party's own formulas among these. */
    static List<Own> byOwner(List<Formula> formulas, int maxMultiplicity) {
        Map<Integer, List<Formula>> owned =
                formulas.stream().collect(Collectors.groupingBy(Formula::owner, TreeMap::new, toList()));
        owned.remove(Formula.SHARED);
        return owned.values().stream()
                .map(own -> Own.of(Formula.union(own), maxMultiplicity))
                .collect(toList());
    }
}
