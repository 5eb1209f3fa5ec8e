package org.parley.arithmetic;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.arithmetic.Programs.numbers;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.parley.api.Party;
import org.parley.crypto.spi.Lists;

/** One set of tests for both engines. */
class ArithmeticTest {
    enum Engine {
        TWO_PARTY_32(party -> TwoParty.ofBits(32).start(party, "test")),
        TWO_PARTY_64(party ->
                TwoParty.ofBits(64).computedBy(party.setup().parties(), 1).start(party, "test")),
        /** The level only sets how many triples are spent on each, so the lowest keeps the tests quick. */
        ORLANDI(party -> Orlandi.standard().withSecurity(1).start(party, "test"));

        @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
        final Function<Party, Arithmetic> start;

        Engine(Function<Party, Arithmetic> start) {
            this.start = start;
        }
    }

    static Stream<Arguments> everyEngineAndSize() {
        return Stream.of(Engine.values()).flatMap(engine -> Stream.of(2, 3, 9).map(n -> Arguments.of(engine, n)));
    }

    private static BigInteger wrap(BigInteger value, BigInteger modulus) {
        BigInteger half = modulus.shiftRight(1);
        return value.add(half).mod(modulus).subtract(half);
    }

    /** Edge values in an order of the owner's own, then random ones. */
    private static List<BigInteger> inputsOf(int owner, BigInteger modulus) {
        BigInteger half = modulus.shiftRight(1);
        List<BigInteger> values = new ArrayList<>(List.of(ZERO, ONE, ONE.negate(), half, half.subtract(ONE), modulus));
        Collections.rotate(values, owner);
        Random random = new Random(owner);
        Stream.generate(() -> new BigInteger(modulus.bitLength(), random))
                .limit(2)
                .forEach(values::add);
        return values;
    }

    @ParameterizedTest
    @MethodSource("everyEngineAndSize")
    void resultsEqualPlainArithmeticOnEdgeAndRandomValues(Engine kind, int parties) {
        // Orlandi's triples cost n·(n − 1), so nine parties multiply one pair of edge values and one of random ones.
        int from = kind == Engine.ORLANDI && parties == 9 ? 5 : 0;
        int count = from == 0 ? 8 : 2;
        List<Boolean> checked = Programs.run(parties, party -> {
            Arithmetic engine = kind.start.apply(party);
            BigInteger modulus = engine.modulus();
            List<BigInteger> factors = inputsOf(0, modulus);
            List<Secrets> inputs = engine.input(party.setup().everyone(), 8, inputsOf(party.index(), modulus));
            Secrets total = inputs.stream().reduce(Secrets::plus).orElseThrow();
            Secrets linear = total.minus(inputs.get(0).times(factors)).plus(engine.constant(factors));
            Secrets products = engine.multiply(
                    inputs.get(0).slice(from, from + count),
                    inputs.get(parties - 1).slice(from, from + count));
            List<BigInteger> opened = engine.open(
                    linear.concat(products).concat(products.slice(1, count).sum()));

            List<BigInteger> expected = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                BigInteger sum =
                        factors.get(i).subtract(inputsOf(1, modulus).get(i).multiply(factors.get(i)));
                for (int owner = 1; owner <= parties; owner++) {
                    sum = sum.add(inputsOf(owner, modulus).get(i));
                }
                expected.add(sum);
            }
            expected.addAll(Lists.tabulate(
                    count,
                    i -> inputsOf(1, modulus)
                            .get(from + i)
                            .multiply(inputsOf(parties, modulus).get(from + i))));
            expected.add(expected.subList(9, 8 + count).stream().reduce(ZERO, BigInteger::add));
            assertThat(opened).isEqualTo(Lists.map(expected, value -> wrap(value, modulus)));
            return true;
        });

        assertThat(checked).hasSize(parties);
    }

    @ParameterizedTest
    @EnumSource
    void productsOfProductsAreRightWhenEveryStepIsFollowedByARestart(Engine kind) {
        // In the two-party suite, party 2 of three gives the input and may not compute.
        int parties = kind == Engine.ORLANDI ? 2 : 3;
        List<List<BigInteger>> results =
                Programs.run(Programs.simulator().restartingAfterEveryStep(), parties, party -> {
                    Arithmetic engine = kind.start.apply(party);
                    engine.prepare(2);
                    Secrets x = engine.input(2, 1, numbers(-7));
                    Secrets r = engine.random(1);
                    Secrets square = engine.multiply(x.plus(r).minus(r), x);
                    return engine.open(engine.multiply(square, x.times(BigInteger.TWO)));
                });

        assertThat(results).containsOnly(numbers(-686));
    }

    @ParameterizedTest
    @EnumSource
    void onlyTheNamedReceiversGetAResult(Engine kind) {
        List<Optional<List<BigInteger>>> results = Programs.run(4, party -> {
            Arithmetic engine = kind.start.apply(party);
            return engine.openTo(List.of(3, 1), engine.input(2, 2, numbers(5, -6)));
        });

        Optional<List<BigInteger>> both = Optional.of(numbers(5, -6));
        assertThat(results).containsExactly(both, Optional.empty(), both, Optional.empty());
    }

    @ParameterizedTest
    @EnumSource
    void randomNumbersAreSharedAndFresh(Engine kind) {
        Function<Party, List<BigInteger>> program = party -> {
            Arithmetic engine = kind.start.apply(party);
            return engine.open(engine.random(2).concat(engine.random(2)));
        };
        List<List<BigInteger>> first = Programs.run(3, program);

        assertThat(first).containsOnly(first.get(0));
        assertThat(first.get(0))
                .doesNotHaveDuplicates()
                .doesNotContainAnyElementsOf(Programs.run(3, program).get(0));
    }

    @ParameterizedTest
    @EnumSource
    void stepsAndSizesDoNotDependOnInputs(Engine kind) {
        LongFunction<Set<String>> shape = value -> Programs.shape(2, party -> {
            Arithmetic engine = kind.start.apply(party);
            Secrets x = engine.input(1, 1, numbers(value));
            return engine.open(engine.multiply(x, x));
        });

        assertThat(shape.apply(0)).isEqualTo(shape.apply(Long.MIN_VALUE + 12_345));
    }

    @ParameterizedTest
    @EnumSource
    void emptyVectorsWork(Engine kind) {
        assertThat(Programs.run(2, party -> {
                    Arithmetic engine = kind.start.apply(party);
                    Secrets none = engine.input(1, 0, List.of());
                    return engine.open(engine.multiply(none, engine.random(0)).sum());
                }))
                .containsOnly(numbers(0));
    }

    @ParameterizedTest
    @EnumSource
    void aDevelopersSlipIsNamed(Engine kind) {
        Programs.run(2, party -> {
            Arithmetic engine = kind.start.apply(party);
            Secrets two = engine.constant(numbers(1, 2));

            assertThatThrownBy(() -> two.plus(two.slice(0, 1))).hasMessageContaining("2 numbers, not 1");
            assertThatThrownBy(() -> engine.multiply(two, two.sum())).hasMessageContaining("2 numbers, not 1");
            assertThatThrownBy(() -> two.slice(1, 3)).hasMessageContaining("no slice");
            assertThatThrownBy(() -> kind.start.apply(party).open(two)).hasMessageContaining("another engine");
            assertThatThrownBy(() -> engine.openTo(List.of(3), two)).hasMessageContaining("from 1 to 2");
            assertThat(two).hasToString("Secrets[2]");
            return true;
        });
    }
}
