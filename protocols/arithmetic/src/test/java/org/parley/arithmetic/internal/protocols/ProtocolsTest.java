package org.parley.arithmetic.internal.protocols;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.api.Result;
import org.parley.api.Simulation;
import org.parley.arithmetic.Programs;

class ProtocolsTest {
    private static List<Input> inputs(String parties) {
        return Stream.of(parties.split("/", -1))
                .map(numbers -> Input.of(numbers.trim().split(" ", -1)))
                .toList();
    }

    private static <R extends Result> Simulation<R> run(
            Protocol<R> protocol, Map<String, String> parameters, String parties) {
        return Programs.simulator().run(protocol, parameters, inputs(parties));
    }

    @ParameterizedTest
    @CsvSource({
        "52000 / 61000, 113000, 56500, 20250000",
        "-1.5 / 2.25 0 / 10, 10.75, 2.6875, 19.60546875",
        "1 / 2 / 4, 7, 2.3333333333333333, 1.5555555555555556",
        "2 / 4 / 4 / 4 / 5 / 5 / 7 / 9 / 5, 45, 5, 3.5555555555555556",
        "0 / -0, 0, 0, 0",
        "0.000000001 / -0.000000001, 0, 0, 0.000000000000000001",
        "999999999999999999.999999999 / 999999999999999999.999999999, 1999999999999999999.999999998, 999999999999999999.999999999, 0",
        "-999999999999999999 / 999999999999999999, 0, 0, 999999999999999998000000000000000001"
    })
    void statsGivesThePlainAnswer(String parties, BigDecimal sum, BigDecimal mean, BigDecimal variance) {
        assertThat(run(new Stats(), Map.of(), parties).result()).isEqualTo(new Stats.Summary(sum, mean, variance));
    }

    @Test
    void statsOfManyRandomNumbersIsRightAcrossRestarts() {
        long[] cents = new Random(1).longs(3000, -1_000_000, 1_000_000).toArray();
        List<String> lines = LongStream.of(cents)
                .mapToObj(each -> BigDecimal.valueOf(each, 2).toString())
                .toList();
        double mean = LongStream.of(cents).average().orElseThrow() / 100;

        Stats.Summary summary = Programs.simulator()
                .restartingAfterEveryStep()
                .run(
                        new Stats(),
                        Map.of(),
                        List.of(
                                Input.of(lines.subList(0, 1)),
                                Input.of(lines.subList(1, 700)),
                                Input.of(lines.subList(700, 3000))))
                .result();

        assertThat(summary.sum())
                .isEqualByComparingTo(BigDecimal.valueOf(LongStream.of(cents).sum(), 2));
        assertThat(summary.mean().doubleValue()).isCloseTo(mean, within(1e-9));
        assertThat(summary.variance().doubleValue())
                .isCloseTo(
                        LongStream.of(cents)
                                .mapToDouble(each -> Math.pow(each / 100.0 - mean, 2))
                                .average()
                                .orElseThrow(),
                        within(1e-3));
    }

    @Test
    void theSizesInStatsSayNothingOfTheNumbersOrHowManyEachHas() {
        Function<String, List<String>> sizes = parties -> run(new Stats(), Map.of(), parties).transcript().stream()
                .map(post -> post.step() + " " + post.messageBytes() + " " + post.noteBytes())
                .sorted()
                .toList();

        assertThat(sizes.apply("0 / 0 0 0")).isEqualTo(sizes.apply("-1e17 5.5 3 / 1e17 2"));
    }

    @ParameterizedTest
    @CsvSource({
        "1 2 3 / 4 5 6, 3, 32",
        "-1.5 0.25 0.001 / 2 -4 0.001, 3, -3.999999",
        "0 / 5, 3, 0",
        "3037000499 / -3037000499, 0, -9223372030926249001",
        "0.000000001 / 3, 9, 0.000000003"
    })
    void dotProductGivesThePlainAnswer(String parties, String decimals, BigDecimal value) {
        assertThat(run(new DotProduct(), Map.of("decimals", decimals), parties)
                        .result()
                        .value())
                .isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            stats       > 1 / 2 -1e18              > line 2: too large, and could overflow
            stats       > 1 / 0.0000000001         > line 1: more than 9 decimal places
            stats       > 1 / Pay                  > line 1: not a number
            dot-product > 1 1 / 2200000 2200000    > line 2: too large, and could overflow
            dot-product > 1 / 1e999                > line 1: too large, and could overflow
            dot-product > 1 / 0.0001               > line 1: more than 3 decimal places
            dot-product > 1 2 / 3                  > must have 2 numbers, but this one has 1
            dot-product > 1 / 2 / 3                > exactly two parties
            """)
    void whatCannotBeComputedExactlyIsRefused(String name, String parties, String complaint) {
        Protocol<?> protocol = Protocols.installed(getClass().getClassLoader()).named(name);

        assertThatThrownBy(() -> run(protocol, Map.of(), parties))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(complaint);
    }
}
