package org.parley.multiset;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Setup;
import org.parley.multiset.internal.formula.Formula;
import org.parley.multiset.internal.formula.Formula.Held;
import org.parley.multiset.internal.formula.Formula.Shape;
import org.parley.multiset.internal.formula.FormulaParser;
import org.parley.multiset.internal.formula.Matching;

/**
 * An immutable, public formula over the parties' private multisets. Each leaf states whose multiset it is and a bound on
 * its size, to which it is padded.
 */
public final class Expression {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_LEAVES = 100_000;

    /**
     * Equal leaves are encrypted once, so every party must find the same leaves equal. Whether two lambdas are one object
     * depends on the platform; so these are constants, and a caller's function is always wrapped anew.
     */
    private enum Lines implements Function<Input, Multiset> {
        COUNTED {
            @Override
            public Multiset apply(Input input) {
                return Multiset.of(input.lines());
            }
        },
        PLACED {
            @Override
            public Multiset apply(Input input) {
                checkRanking(input, Matching.EXACT);
                List<String> lines = input.lines();
                return Multiset.of(
                        IntStream.range(0, lines.size()).boxed().collect(Collectors.toMap(lines::get, i -> i + 1)));
            }
        }
    }

    final Formula formula;
    private final int leaves;

    private Expression(Formula formula, long leaves) {
        if (leaves > MAX_LEAVES || formula.depth() > MAX_DEPTH) {
            throw new BadInputException(
                    "An expression may have " + MAX_LEAVES + " sets and be nested " + MAX_DEPTH + " deep at most.");
        }
        this.formula = formula;
        this.leaves = (int) leaves;
    }

    /** A party's input lines, at most {@code size} of them. A line that is repeated counts that often. */
    public static Expression input(int party, int size) {
        return input(party, size, size);
    }

    /**
     * The same, with no element more than {@code copies} times. A low bound lets large sets be hashed into bins; see {@link
     * #checkCopies}.
     */
    public static Expression input(int party, int size, int copies) {
        return new Expression(new Held(party, Shape.MULTISET, size, Math.min(size, copies), Lines.COUNTED), 1);
    }

    /** A party's input lines as a ranking: the first counts {@code ranks} times, the second once less, and so on. */
    public static Expression ranking(int party, int ranks) {
        return new Expression(new Held(party, Shape.RANKING, ranks, 1, Lines.PLACED), 1);
    }

    /** A multiset of at most {@code size} elements, repeats included, that a party derives from its input. */
    public static Expression multiset(int party, int size, Function<Input, Multiset> derive) {
        return new Expression(new Held(party, Shape.MULTISET, size, size, derive.andThen(Objects::requireNonNull)), 1);
    }

    /** At most {@code size} different elements that a party derives from its input, each {@code copies} times. */
    public static Expression set(int party, int size, int copies, Function<Input, Collection<String>> derive) {
        return new Expression(new Held(party, Shape.SET, size, copies, derive.andThen(Multiset::of)), 1);
    }

    /**
     * Reads text such as {@code rd(1, S1 + S2) & S3}, where {@code Si} is party i's {@link #input}.
     *
     * @throws BadInputException naming the column at fault
     */
    public static Expression parse(String text, Setup setup) {
        return parse(text, setup, setup.size());
    }

    /** The same, where no input holds an element more than {@code copies} times. */
    public static Expression parse(String text, Setup setup, int copies) {
        return FormulaParser.parse(text, setup, copies);
    }

    /** The intersection over all parties of the run. */
    public static Expression intersection(Setup setup, IntFunction<Expression> ofParty) {
        return intersection(setup.everyone().stream().map(ofParty::apply).collect(toList()));
    }

    /** Each element as often as the operand that has it least. */
    public static Expression intersection(List<Expression> operands) {
        return join(operands, Formula::intersection);
    }

    /** The union over all parties of the run. */
    public static Expression union(Setup setup, IntFunction<Expression> ofParty) {
        return union(setup.everyone().stream().map(ofParty::apply).collect(toList()));
    }

    /**
     * Each element as often as all operands have it together.
     *
     * @throws BadInputException if two operands are intersections or reductions over several parties. A union multiplies
     *     polynomials, and all factors but one must be some party's plaintext.
     */
    public static Expression union(List<Expression> operands) {
        return join(operands, Formula::union);
    }

    public Expression intersect(Expression other) {
        return intersection(List.of(this, other));
    }

    /** See {@link #union(List)}. */
    public Expression plus(Expression other) {
        return union(List.of(this, other));
    }

    /** Every multiplicity lowered by {@code by}, but not below 0. */
    public Expression reduce(int by) {
        return new Expression(new Formula.Reduced(by, formula), leaves);
    }

    /** The value for one input from each party, computed in the clear with elements as written. Use it in tests. */
    public Multiset plainValue(List<Input> inputs) {
        return formula.value(held -> held.contents(inputs.get(held.party() - 1)));
    }

    /**
     * Refuses an input that cannot be a {@link #ranking}. Call it from {@link Protocol#checkInput}.
     *
     * @throws BadInputException naming both lines of a repeated element
     */
    public static void checkRanking(Setup setup, Input input) {
        checkRanking(input, Matching.of(setup));
    }

    /**
     * Refuses an input that holds an element more than {@code copies} times. Call it from {@link Protocol#checkInput}.
     *
     * @throws BadInputException naming the element's first line, and the one that is too many
     */
    public static void checkCopies(Setup setup, Input input, int copies) {
        Matching matching = Matching.of(setup);
        Map<String, List<Integer>> seen = new HashMap<>();
        for (int i = 0; i < input.lines().size() && copies < input.lines().size(); i++) {
            List<Integer> places =
                    seen.computeIfAbsent(matching.key(input.lines().get(i)), key -> new ArrayList<>());
            places.add(i);
            if (places.size() > copies) {
                throw input.errorAt(
                        i,
                        "repeats line " + input.lineNumber(places.get(0)) + ", but this run allows each element "
                                + (copies == 1 ? "once" : copies + " times") + " at most");
            }
        }
    }

    private static void checkRanking(Input input, Matching matching) {
        Map<String, Integer> seen = new HashMap<>();
        for (int i = 0; i < input.lines().size(); i++) {
            Integer first = seen.putIfAbsent(matching.key(input.lines().get(i)), i);
            if (first != null) {
                throw input.errorAt(
                        i, "repeats line " + input.lineNumber(first) + ", but a ranking names each element once");
            }
        }
    }

    private static Expression join(List<Expression> operands, Function<List<Formula>, Formula> operation) {
        if (operands.isEmpty()) {
            throw new IllegalArgumentException("An intersection or union needs an operand.");
        }
        return new Expression(
                operation.apply(
                        operands.stream().map(operand -> operand.formula).collect(toList())),
                operands.stream().mapToLong(operand -> operand.leaves).sum());
    }

    /** The formula as text, for people. Long lists of operands are shortened. */
    @Override
    public String toString() {
        return formula.text();
    }
}
