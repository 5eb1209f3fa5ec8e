package org.parley.l1;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.l1.Programs.run;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.Simulator;
import org.parley.crypto.spi.Lists;
import org.parley.l1.spi.Executable;

class CaseStudiesTest {
    private static final long TOP = 0xFFFFFFFFL;

    private final Random random = new Random(9);

    private static String lines(List<? extends Number> numbers) {
        return numbers.stream().map(String::valueOf).collect(joining("\n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"median.l1", "median-gc.l1"})
    void theMedianIsTheLowerMiddleElement(String name) {
        Executable program = Programs.compile(Programs.example(name), 2);
        int low = Integer.MIN_VALUE;
        int high = Integer.MAX_VALUE;
        List<List<Integer>> cases = new ArrayList<>(List.of(
                List.of(low, high),
                List.of(high, low),
                List.of(5, 5, 5, 5),
                List.of(low, low, low, low, low, low),
                List.of(high, high, high, high, high, high),
                List.of(1, 2, 3, 4, 5, 6),
                List.of(4, 5, 6, 1, 2, 3)));
        for (int n : new int[] {2, 3, 5, 8, 13, 33, 64}) {
            cases.add(random.ints(2L * n).boxed().toList());
            cases.add(random.ints(2L * n, -2, 3).boxed().toList());
        }
        for (List<Integer> all : cases) {
            int n = all.size() / 2;
            Simulator simulator = n == 2 ? Programs.simulator().restartingAfterEveryStep() : Programs.simulator();

            assertThat(run(
                            program,
                            simulator,
                            player -> Map.of("elements", lines(all.subList((player - 1) * n, player * n)))))
                    .as("%s", all)
                    .containsOnly(
                            List.of(all.stream().sorted().toList().get(n - 1).toString()));
        }
        assertThatThrownBy(() -> run(program, Programs.simulator(), player -> Map.of("elements", "1\n".repeat(player))))
                .hasMessageContaining("the same number of elements");
    }

    @ParameterizedTest
    @ValueSource(strings = {"weighted-average.l1", "weighted-average-gc.l1"})
    void theWeightedAverageIsExact(String name) {
        Executable program = Programs.compile(Programs.example(name), 2);
        // Each player's weight, and then its values.
        List<List<List<Long>>> cases = new ArrayList<>(List.of(
                List.of(List.of(0L, 0L), List.of(0L, 0L)),
                List.of(List.of(1L, 1L), List.of(0L, 2L)),
                List.of(Collections.nCopies(65_536, TOP), Collections.nCopies(65_536, TOP))));
        for (int i = 0; i < 4; i++) {
            cases.add(Lists.tabulate(
                    2,
                    player -> random.longs(2L + random.nextInt(30), 0, TOP + 1)
                            .boxed()
                            .toList()));
        }
        for (List<List<Long>> both : cases) {
            List<Long> values =
                    both.stream().flatMap(own -> own.stream().skip(1)).toList();
            BigInteger expected = BigInteger.valueOf(
                            values.stream().mapToLong(value -> value).sum())
                    .multiply(
                            BigInteger.valueOf(both.get(0).get(0) + both.get(1).get(0)))
                    .divide(BigInteger.valueOf(values.size()));

            assertThat(run(program, Programs.simulator(), player -> {
                        List<Long> own = both.get(player - 1);
                        return Map.of("weight", own.get(0).toString(), "values", lines(own.subList(1, own.size())));
                    }))
                    .containsOnly(List.of(expected.toString()));
        }
    }

    @ParameterizedTest
    @CsvSource({"long-gc, 200", "newton-gc, 200", "long-he, 3", "newton-he, 3"})
    void divisionRoundsDown(String variant, int randomCases) {
        Executable program = Programs.compile(Programs.example("division-" + variant + ".l1"), 2);
        List<Integer> dividends = new ArrayList<>(List.of(0, 255, 255, 254, 128));
        List<Integer> divisors = new ArrayList<>(List.of(1, 1, 255, 255, 2));
        for (int i = 0; i < randomCases; i++) {
            dividends.add(random.nextInt(256));
            divisors.add(1 + random.nextInt(i % 2 == 0 ? 16 : 255));
        }

        assertThat(run(
                        program,
                        Programs.simulator(),
                        player -> Map.of("numbers", lines(player == 1 ? dividends : divisors))))
                .containsOnly(
                        Lists.tabulate(dividends.size(), i -> String.valueOf(dividends.get(i) / divisors.get(i))));
        assertThatThrownBy(() -> run(program, Programs.simulator(), player -> Map.of("numbers", "0")))
                .hasMessageContaining("a divisor is 0");
    }

    @Test
    void theTourRuns() {
        List<List<String>> output =
                run(Programs.compile(Programs.example("tour.l1"), 3), Programs.simulator(), player -> Map.of());

        assertThat(output.get(0)).contains("sum of squares: 1400", "tripled: 300", "player 2 has more");
        assertThat(output.get(2)).containsExactly("sum of squares: 1400");
    }
}
