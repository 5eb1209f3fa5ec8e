package org.parley.multiset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.multiset.Runs.ELGAMAL;
import static org.parley.multiset.Runs.PAILLIER;
import static org.parley.multiset.Runs.TRACING;

import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.Input;
import org.parley.api.Progress;
import org.parley.api.ProtocolFault;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.multiset.internal.plan.Layout;

/** Tables, bins and parts: their results, what they let anyone see, and how they meet bad messages. */
class LargeSetsTest {
    private static final int SIZE = 120;
    private static final Layout SMALL_PARTS = new Layout(4, 100, true, true);
    private final Random random = new Random(18);

    /** Lists of different lengths from a pool so small that they overlap, and repeat elements if they may. */
    private List<Input> lists(int parties, int size, boolean repeats) {
        return Stream.generate(() -> {
                    Stream<String> drawn =
                            Stream.generate(() -> "e" + random.nextInt(size)).limit(size - random.nextInt(size / 4));
                    return Input.of((repeats ? drawn : drawn.distinct()).toList());
                })
                .limit(parties)
                .toList();
    }

    private static Map<String, Object> plain(String expression, List<Input> inputs, int size) {
        return Map.of(
                "elements",
                Expression.parse(expression, new Setup(inputs.size(), size, Map.of()))
                        .plainValue(inputs)
                        .counts());
    }

    private static String plan(String what, String parameters, int parties, int size) {
        return Runs.protocol(what)
                .explain(Runs.setup(what, parameters, parties, size))
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "S1 & S2; " + ELGAMAL + "; 2; 200; as tables",
                "S1 & S2 & S3; " + ELGAMAL + " colluders=1; 3; 64; as tables",
                "S3 & S4; " + ELGAMAL + " colluders=1; 4; 64; as tables",
                "S1 & S2; " + PAILLIER + "; 2; 32; for its holder alone",
                "rd(1, S1 & S2 & S3); " + TRACING + "; 3; 3000; as tables",
                "rd(1, S1 + S2) & S3 & S4; " + TRACING + " copies=1; 4; 400; bins",
                "rd(1, S1 + S2 + S3); " + TRACING + "; 3; 600; bins",
                "rd(2, S1 + S2 + S3); " + TRACING + " copies=1; 3; 300; bins",
                "S1 + S2 + S3; " + TRACING + "; 3; 400; shuffle",
                "(S1 & S2) + S3; " + TRACING + " copies=1; 3; 400; bins"
            })
    void thePlannersOwnChoiceGivesThePlainValue(
            String expression, String parameters, int parties, int size, String chosen) {
        List<Input> inputs = lists(parties, size, !parameters.contains("copies"));
        String plan = plan(expression, parameters, parties, size);
        Simulation<? extends Result> run = Runs.run(Runs.simulator(), expression, parameters, size, inputs);

        assertThat(plan).contains(chosen);
        assertThat(Runs.fields(run)).isEqualTo(plain(expression, inputs, size));
        if (!parameters.contains(TRACING)) {
            double estimated = Double.parseDouble(
                    plan.replaceAll("(?s).* ([\\d,]+) kB.*", "$1").replace(",", ""));
            assertThat(run.bytes() / 1000.0 / estimated).isBetween(0.8, 1.05);
        }
    }

    @Test
    void oneElementThatFillsEveryListOverflowsNoBin() {
        List<Input> inputs = Collections.nCopies(3, Input.of(Collections.nCopies(SIZE, "x")));
        assertThat(Runs.fields(Runs.run(Runs.simulator(), SMALL_PARTS, "rd(1, S1 + S2 + S3)", TRACING, SIZE, inputs)))
                .isEqualTo(Map.of("elements", Map.of("x", 3 * SIZE - 1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"S1 & S2 & S3", "rd(1, S1 + S2)"})
    void aRunResumesAfterEveryPart(String expression) {
        List<Input> inputs = lists(3, 60, true);
        Simulation<? extends Result> run = Runs.run(
                Runs.simulator().restartingAfterEveryStep(),
                new Layout(1, 50, true, true),
                expression,
                TRACING,
                60,
                inputs);

        assertThat(Runs.fields(run)).isEqualTo(plain(expression, inputs, 60));
        assertThat(run.transcript()).anyMatch(post -> post.step().endsWith("/probe/2"));
    }

    @Test
    void reconciliationTestsLongListsAgainstTables() {
        List<Input> inputs = Stream.of("a", "b", "c")
                .map(own -> Input.of(IntStream.range(0, 60)
                        .mapToObj(i -> i == 50 || (i == 3 && !own.equals("c")) ? "common" + i : own + i)
                        .toList()))
                .toList();
        Simulation<? extends Result> run = Runs.run(Runs.simulator(), "mr-sb", TRACING, 60, inputs);

        assertThat(Runs.fields(run)).isEqualTo(Runs.winners(10, List.of("common50")));
        assertThat(run.transcript()).anyMatch(post -> post.step().contains("table-"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"S1 & S2 & S3; 3; 100000", "rd(1, S1 + S2 + S3); 3; 10000", "S1 + S2 + S3; 3; 10000"})
    void jobsOfRealSizeAreAdmittedByDefault(String expression, int parties, int size) {
        assertThat(plan(expression, "", parties, size)).contains("Estimated cost");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "S1 & S2 & S3; 1",
                "S3 & S2; 1",
                "S1 & S2 & S3; 2",
                "rd(1, S1 + S2 + S3); 1",
                "rd(1, S1 + S2 + S3); 2",
                "rd(1, S1 + S2) & S3; 2"
            })
    void aReaderSeesOnlyItsHitsAndNoiseThatItsHelpersMade(String expression, int colluders) {
        List<Input> inputs = lists(3, SIZE, false);
        Tracing.reset();
        Simulation<? extends Result> run = Runs.run(
                Runs.simulator(), SMALL_PARTS, expression, TRACING + " copies=1 colluders=" + colluders, SIZE, inputs);
        Map<?, ?> result = (Map<?, ?>) Runs.fields(run).get("elements");

        assertThat(Tracing.READ_ALONE).isNotEmpty().allSatisfy((reader, values) -> {
            assertThat(values)
                    .hasSize(SIZE)
                    .allMatch(value -> Long.bitCount(value.blinders() & ~(1L << reader)) >= colluders);
            assertThat(values.stream().filter(value -> value.number().signum() == 0))
                    .hasSameSizeAs(inputs.get(reader - 1).lines().stream()
                            .filter(result::containsKey)
                            .toList());
        });
        assertThat(run.transcript())
                .filteredOn(post -> post.step().matches(".*/reader-./decrypt.*"))
                .isNotEmpty()
                .allMatch(post ->
                        post.step().contains("/reader-" + post.recipient() + "/") && post.sender() != post.recipient());
        assertThat(Tracing.SENT_STALE)
                .as("ciphertexts sent without fresh randomness")
                .hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rd(1, S1 + S2 + S3)", "rd(1, (S1 & S2) + S3)"})
    void aStreamedShuffleOpensOnlyTheResultAndMovesItsRows(String expression) {
        Set<List<Integer>> places = new HashSet<>();
        for (int i = 0; i < 4; i++) {
            Tracing.reset();
            Runs.run(
                    Runs.simulator(),
                    new Layout(2, 30, true, true),
                    expression,
                    TRACING,
                    10,
                    Runs.inputs("shared secret1 | shared secret2 | shared secret3"));

            assertThat(Tracing.DECRYPTED.stream()
                            .flatMap(List::stream)
                            .filter(Tracing.Value::isText)
                            .map(value -> new String(value.number().toByteArray(), UTF_8)))
                    .anyMatch(text -> text.contains("shared"))
                    .noneMatch(text -> text.contains("secret"));
            List<Tracing.Value> flags = Tracing.DECRYPTED.stream()
                    .filter(batch -> batch.stream()
                                    .filter(value -> value.number().signum() == 0)
                                    .count()
                            > batch.size() / 2)
                    .findFirst()
                    .orElseThrow();
            assertThat(flags).allMatch(flag -> Long.bitCount(flag.blinders()) == 3);
            assertThat(Tracing.SENT_STALE).hasValue(0);
            places.add(flags.stream().map(flag -> flag.number().signum()).toList());
        }
        assertThat(places).hasSizeGreaterThan(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"S1 & S2 & S3", "S1 + S2 + S3", "rd(1, S1 + S2 + S3)", "(S1 & S2) + S3"})
    void theRelaySeesTheSameStepsAndSizesForEmptyAndFullBins(String expression) {
        assertThat(Stream.of(Runs.inputs("||"), lists(3, 60, false))
                        .map(inputs -> Runs.run(
                                        Runs.simulator(), SMALL_PARTS, expression, TRACING + " copies=1", 60, inputs)
                                .transcript()
                                .stream()
                                // Turns come in any order, and a product grows with each.
                                .map(post -> post.step() + " " + post.recipient() + " " + post.messageBytes() + " "
                                        + post.noteBytes())
                                .sorted()
                                .toList())
                        .distinct())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "S1 & S2; 2; table-1/2; sent a bad message",
                "S1 & S2; 1; probe/2; sent a bad message",
                "S1 & S2; 2; blind/1; sent a bad message",
                "S1 & S2; 2; decrypt/2; sent a wrong decryption share",
                "S1 + S2; 2; offer-1/2; sent a bad message",
                "S1 + S2; 1; shuffle-2/1; sent a bad message",
                "S1 + S2; 2; rows-1/decrypt/2; sent a wrong decryption share"
            })
    void aSpoiledPartNamesItsSender(String expression, int culprit, String step, String fault) {
        Simulator spoiling = Runs.simulator().intercepting((sender, name, message) -> {
            if (sender == culprit && name.endsWith(step)) {
                message[message.length - 1] ^= 1;
            }
            return message;
        });
        assertThatThrownBy(() ->
                        Runs.run(spoiling, new Layout(1, 30, true, true), expression, ELGAMAL, 48, lists(2, 48, false)))
                .isInstanceOf(ProtocolFault.class)
                .hasMessageStartingWith("Party " + culprit + " " + fault);
    }

    @Test
    void aBoundOnCopiesNamesTheLineThatPassesIt() {
        assertThatThrownBy(() -> Runs.setup("S1 & S2", "copies=2", 2, 9)
                        .check(Runs.protocol("multiset"), Input.parse("mine.txt", "b\nZoë\nzoë\n\nZOË")))
                .hasMessage("mine.txt, line 5: repeats line 2, but this run allows each element 2 times at most.");
    }

    @Test
    void progressRisesToItsEndAndTheTimeLeftFalls() {
        List<Progress> seen = new CopyOnWriteArrayList<>();
        AtomicLong clock = new AtomicLong();
        Runs.run(
                Runs.simulator().reportingTo(seen::add, () -> clock.addAndGet(1_000_000_000)),
                "S1 & S2",
                TRACING,
                20_000,
                Runs.inputs("a | a"));

        assertThat(seen)
                .map(Progress::done)
                .isSorted()
                .startsWith(0)
                .endsWith(100)
                .hasSizeGreaterThan(6);
        List<Duration> left =
                seen.stream().flatMap(progress -> progress.timeLeft().stream()).toList();
        assertThat(left.get(left.size() - 1)).isLessThan(left.get(0));
    }
}
