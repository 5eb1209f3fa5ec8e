package org.parley.multiset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.multiset.Runs.LITERAL;
import static org.parley.multiset.Runs.TRACING;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.parley.api.Input;
import org.parley.api.Result;
import org.parley.api.Simulation;

/** What a coalition and the relay get to see. */
class PrivacyTest {
    /** Each row is a job with two very different sets of inputs that have the same result. */
    static List<String> twins() {
        return List.of(
                "mr-sb; a b z | c z | z d a; x y z | z | y z",
                "sr-sb; a z | z b | z; z a b | a z | z a2",
                "mr-rb; a z | z b | z; q z r | z | z q2 r",
                "borda; z | z | a; a z | b z | c z",
                "S1 & S2 & S3; z z a | z b b | z a; z | z z z | z",
                "rd(1, S1 + S2) & S3; z z a | b | z a b; z | z | z",
                "S1 + S2 + S3; a a b | | ; a | b | a",
                "rd(1, S1 + S2 + S3); z z z | a b c | ; z | z | z",
                "(S1 & S2) + S3; z z a | z z b | ; z | z q | z");
    }

    private record Job(String what, List<Input> first, List<Input> second) {
        static Job of(String row) {
            String[] parts = row.split(";", -1);
            return new Job(parts[0], Runs.inputs(parts[1]), Runs.inputs(parts[2]));
        }
    }

    private static Simulation<? extends Result> trace(String what, String parameters, List<Input> inputs) {
        Tracing.reset();
        return Runs.run(Runs.simulator(), what, TRACING + parameters, 3, inputs);
    }

    /** For each decryption: how many values, how many zeros, and the texts. The rest is blinded noise. */
    private static List<Object> decrypted() {
        return Tracing.DECRYPTED.stream()
                .<Object>map(batch -> List.of(
                        batch.size(),
                        batch.stream()
                                .filter(value -> value.number().signum() == 0)
                                .count(),
                        batch.stream()
                                .filter(Tracing.Value::isText)
                                .map(Tracing.Value::number)
                                .sorted()
                                .toList()))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("twins")
    void whatIsDecryptedDependsOnTheResultAlone(String row) {
        Job job = Job.of(row);
        Result result = trace(job.what, "", job.first).result();
        List<List<Tracing.Value>> values = List.copyOf(Tracing.DECRYPTED);
        List<Object> view = decrypted();

        assertThat(trace(job.what, "", job.second).result().fields()).isEqualTo(result.fields());
        assertThat(values).isNotEmpty();
        assertThat(decrypted()).isEqualTo(view);
    }

    @ParameterizedTest
    @MethodSource("twins")
    void allThatIsDecryptedIsOutputOrBlindedByMoreThanAnyCoalition(String row) {
        Job job = Job.of(row);
        for (int colluders = 1; colluders <= 2; colluders++) {
            // The literal evaluator decrypts a plain union's polynomial as it is, which is the output.
            for (String evaluator : job.what.equals("S1 + S2 + S3") ? List.of("") : List.of("", LITERAL)) {
                trace(job.what, " colluders=" + colluders + evaluator, job.first);
                int needed = colluders + 1;
                assertThat(Tracing.DECRYPTED)
                        .isNotEmpty()
                        .allSatisfy(batch -> assertThat(batch)
                                .allMatch(value -> value.isText()
                                        || Long.bitCount(value.blinders()) >= needed
                                        || (batch.size() == 1 && value.number().bitLength() <= 1)));
                assertThat(Tracing.SENT_STALE)
                        .as("ciphertexts sent without fresh randomness")
                        .hasValue(0);
            }
        }
    }

    @Test
    void theOnlyTextsDecryptedAreTheResults() {
        trace("rd(1, S1 + S2 + S3)", "", Runs.inputs("shared secret1 | shared secret2 | shared"));
        String texts = Tracing.DECRYPTED.stream()
                .flatMap(List::stream)
                .filter(Tracing.Value::isText)
                .map(value -> new String(value.number().toByteArray(), UTF_8))
                .collect(joining());
        assertThat(texts).containsOnlyOnce("shared").doesNotContain("secret");
    }

    @ParameterizedTest
    @CsvSource({"mr-sb, 2", "'rd(1, S1 + S2 + S3)', 1"})
    void theWinnersPlaceAmongTheDecryptedValuesIsRandom(String what, int decryption) {
        Set<List<Integer>> patterns = new HashSet<>();
        for (int i = 0; i < 25; i++) {
            trace(what, "", Runs.inputs("a b z | z | z"));
            patterns.add(Tracing.DECRYPTED.get(decryption).stream()
                    .map(value -> value.number().signum())
                    .toList());
        }
        assertThat(patterns).hasSizeGreaterThan(1);
    }

    /** Turns come in any order, and a product grows with each, so senders are left out for steps taken in turn. */
    private static List<String> relaysView(Simulation<?> simulation) {
        return simulation.transcript().stream()
                .map(post -> post.step() + " " + post.messageBytes() + " " + post.noteBytes()
                        + (post.step().matches(".*/(union-\\d+|claim)") ? "" : " from " + post.sender()))
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "mr-sb; a z | z b | z; b long-name c | long-name b | b long-name",
                "sr-sb; a z | z b | z; z a b | a z | z a2",
                "mr-rb; a z | z b | z; y z | z y | z y",
                "sr-rb; a z | z b | z; y z | z y | z",
                "borda; z | z | a; a b | c a x | y z a",
                "S1 & S2 & S3; | | ; a b c | a b c | a b c",
                "S1 + S2 + S3; | | ; a b c | d e f | a a a",
                "rd(1, S1 + S2 + S3); | | ; a b c | a b c | a a long-name",
                "(S1 & S2) + S1; | | ; a b c | a b c | a"
            })
    void theRelaySeesTheSameStepsAndSizesWhateverTheInputsAtOneScore(String what, String first, String second) {
        for (String evaluator : List.of("", LITERAL)) {
            Simulation<? extends Result> one = trace(what, evaluator, Runs.inputs(first));
            Simulation<? extends Result> other = trace(what, evaluator, Runs.inputs(second));
            assertThat(Runs.fields(other).get("score"))
                    .isEqualTo(Runs.fields(one).get("score"));
            assertThat(relaysView(other)).isEqualTo(relaysView(one));
        }
    }

    @ParameterizedTest
    @CsvSource({"auction, price=first", "auction, price=second", "'rd(1, S1 + S2 + S3)', key-bits=256"})
    void realCiphertextsShowTheRelayNeitherBidsNorTiesNorResults(String what, String parameters) {
        String all = parameters + (what.equals("auction") ? " max-bid=200" : "");
        assertThat(Stream.of("||", "7 | 7 | 7", "1 | 200 | 16")
                        .map(inputs -> relaysView(Runs.run(Runs.simulator(), what, all, 1, Runs.inputs(inputs))))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void resultsAndSetsDoNotShowInLogs() {
        assertThat(Multiset.of(List.of("secret")).toString()).doesNotContain("secret");
        for (String what : List.of("mr-sb", "mr-rb", "S1 & S2")) {
            assertThat(trace(what, "", Runs.inputs("secret | secret")).result().toString())
                    .doesNotContain("secret");
        }
    }
}
