package org.parley.multiset.internal.formula;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.multiset.Multiset;

/** A tree of multiset operations. Intersections and unions are flat: neither has an operand of its own kind. */
public sealed interface Formula {
    /** The {@link #owner} of a formula over several parties. */
    int SHARED = 0;

    /** What is public about the multiplicities in a leaf. */
    enum Shape {
        /** They add up to at most the size, and none is above the number of copies. */
        MULTISET,
        /** They are size, size − 1, and so on. */
        RANKING,
        /** Each equals the number of copies. */
        SET
    }

    /** A multiset that one party derives from its input. For a ranking, {@code source} gives places from 1. */
    record Held(int party, Shape shape, int size, int copies, Function<Input, Multiset> source) implements Formula {
        public Held {
            if (party < 1 || size < 1 || copies < 1) {
                throw new IllegalArgumentException("A set's party, size and number of copies must be at least 1.");
            }
        }

        /** The contents under their keys. Spellings of one element add up in a multiset; elsewhere the best counts. */
        public Multiset contents(Input input, Matching matching) {
            Map<String, Integer> counts = new LinkedHashMap<>();
            contents(input)
                    .counts()
                    .forEach((element, count) -> counts.merge(
                            matching.key(element), count, shape == Shape.MULTISET ? Integer::sum : Math::max));
            if (shape == Shape.MULTISET && counts.values().stream().anyMatch(count -> count > copies)) {
                throw new BadInputException("The set " + text() + " has an element more often than the " + copies
                        + " times stated for it.");
            }
            return Multiset.of(counts);
        }

        public Multiset contents(Input input) {
            Multiset derived = source.apply(input);
            if ((shape == Shape.MULTISET ? derived.size() : derived.counts().size()) > size) {
                throw new BadInputException(
                        "The set " + text() + " has more than the " + size + " elements stated for it.");
            }
            if (shape == Shape.MULTISET) {
                return derived;
            }
            Map<String, Integer> counts = new TreeMap<>(derived.counts());
            counts.replaceAll((element, count) -> shape == Shape.RANKING ? size + 1 - count : copies);
            return Multiset.of(counts);
        }

        @Override
        public List<Formula> operands() {
            return List.of();
        }

        @Override
        public int owner() {
            return party;
        }

        @Override
        public Multiset value(Function<Held, Multiset> leaves) {
            return leaves.apply(this);
        }

        @Override
        public Bounds boundsAfter(long reduction) {
            long left = Math.max(0, (shape == Shape.SET ? copies : size) - reduction);
            return switch (shape) {
                case MULTISET -> Bounds.of(left, size / (reduction + 1), Math.min(left, copies - reduction));
                case RANKING -> Bounds.of(left * (left + 1) / 2, left, left);
                case SET -> Bounds.of(left * size, size, left);
            };
        }

        @Override
        public String text() {
            return "S" + party + (shape == Shape.SET ? "'" : "");
        }
    }

    record Reduced(int by, Formula of) implements Formula {
        public Reduced {
            if (by < 0) {
                throw new IllegalArgumentException("A reduction cannot be negative.");
            }
        }

        @Override
        public List<Formula> operands() {
            return List.of(of);
        }

        @Override
        public Multiset value(Function<Held, Multiset> leaves) {
            return of.value(leaves).reduce(by);
        }

        @Override
        public Bounds boundsAfter(long reduction) {
            return of.boundsAfter(reduction + by);
        }

        @Override
        public String text() {
            return "rd(" + by + ", " + of.text() + ")";
        }
    }

    record Intersection(@Override List<Formula> operands) implements Formula {
        @Override
        public Multiset value(Function<Held, Multiset> leaves) {
            return operands.stream()
                    .map(operand -> operand.value(leaves))
                    .reduce(Multiset::intersect)
                    .get();
        }

        @Override
        public Bounds boundsAfter(long reduction) {
            return operands.stream()
                    .map(operand -> operand.boundsAfter(reduction))
                    .reduce(Bounds::min)
                    .get();
        }

        @Override
        public String text() {
            return list(operands, " & ");
        }
    }

    /** At most one operand is {@link #SHARED}. */
    record Union(@Override List<Formula> operands) implements Formula {
        @Override
        public Multiset value(Function<Held, Multiset> leaves) {
            return operands.stream().map(operand -> operand.value(leaves)).reduce(Multiset.EMPTY, Multiset::union);
        }

        @Override
        public Bounds boundsAfter(long reduction) {
            return operands.stream()
                    .map(Formula::bounds)
                    .reduce(Bounds::plus)
                    .get()
                    .reducedBy(reduction);
        }

        @Override
        public String text() {
            return list(operands, " + ");
        }
    }

    List<Formula> operands();

    Multiset value(Function<Held, Multiset> leaves);

    /** Each leaf once, from left to right. */
    default Set<Held> leaves() {
        Set<Held> leaves = new LinkedHashSet<>();
        value(leaf -> {
            leaves.add(leaf);
            return Multiset.EMPTY;
        });
        return leaves;
    }

    /** Bounds on this formula's value once it is reduced by so much. */
    Bounds boundsAfter(long reduction);

    String text();

    default Bounds bounds() {
        return boundsAfter(0);
    }

    /** The one party who can work this formula out alone, or {@link #SHARED}. */
    default int owner() {
        return operands().stream()
                .mapToInt(Formula::owner)
                .reduce((a, b) -> a == b ? a : SHARED)
                .orElse(SHARED);
    }

    default int depth() {
        int deepest = 0;
        for (Formula operand : operands()) {
            deepest = Math.max(deepest, operand.depth());
        }
        return deepest + 1;
    }

    default int highestParty() {
        return this instanceof Held held
                ? held.party()
                : operands().stream().mapToInt(Formula::highestParty).max().orElse(0);
    }

    static Formula intersection(List<Formula> operands) {
        return operands.size() == 1 ? operands.get(0) : new Intersection(flatten(operands, Intersection.class));
    }

    static Formula union(List<Formula> operands) {
        List<Formula> flat = flatten(operands, Union.class);
        if (flat.stream().filter(operand -> operand.owner() == SHARED).count() > 1) {
            throw new BadInputException("This union is outside the grammar: only one of its operands may be an"
                    + " intersection or reduction over several parties, and the others must each be one party's own.");
        }
        return flat.size() == 1 ? flat.get(0) : new Union(flat);
    }

    private static List<Formula> flatten(List<Formula> operands, Class<? extends Formula> kind) {
        List<Formula> flat = new ArrayList<>(operands.size());
        operands.forEach(operand -> flat.addAll(kind.isInstance(operand) ? operand.operands() : List.of(operand)));
        return List.copyOf(flat);
    }

    private static String list(List<Formula> operands, String operator) {
        List<String> texts = operands.stream()
                .map(operand -> operand instanceof Intersection || operand instanceof Union
                        ? "(" + operand.text() + ")"
                        : operand.text())
                .collect(toList());
        int last = texts.size() - 1;
        return String.join(operator, last < 8 ? texts : List.of(texts.get(0), texts.get(1), "...", texts.get(last)));
    }
}
