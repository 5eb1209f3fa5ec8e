package org.parley.multiset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.multiset.Runs.ELGAMAL;
import static org.parley.multiset.Runs.LITERAL;
import static org.parley.multiset.Runs.PAILLIER;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.Input;

/** Known answers, with real cryptography. */
class VectorsTest {
    record Best(Integer score, List<String> winners) {}

    record Rankings(List<List<String>> orders, Best min, Best sum) {}

    record Multisets(List<List<String>> inputs, String expr, Map<String, Integer> elements) {}

    record Vectors(List<Rankings> mpros, List<Multisets> multiset) {}

    private static Vectors vectors() throws IOException {
        try (InputStream in = VectorsTest.class.getResourceAsStream("/vectors.json")) {
            return new Gson().fromJson(new String(in.readAllBytes(), UTF_8), Vectors.class);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "mr-sb," + ELGAMAL,
        "sr-sb," + ELGAMAL,
        "mr-rb," + ELGAMAL,
        "sr-rb," + ELGAMAL,
        "mr-sb," + PAILLIER,
        "sr-sb," + PAILLIER,
        "mr-rb," + PAILLIER + " colluders=1",
        "sr-rb," + PAILLIER + " colluders=1",
        "mr-sb, key-bits=384",
        "mr-sb," + LITERAL
    })
    void reconciliationFindsTheKnownWinners(String protocol, String parameters) throws IOException {
        assertThat(vectors().mpros()).isNotEmpty().allSatisfy(vector -> {
            Best best = protocol.startsWith("mr") ? vector.min() : vector.sum();
            assertThat(Runs.result(
                            protocol,
                            parameters,
                            vector.orders().stream().map(Input::of).toList()))
                    .containsAllEntriesOf(Runs.winners(best.score(), best.winners()));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {ELGAMAL, ELGAMAL + LITERAL, PAILLIER + " colluders=1"})
    void expressionsHaveTheKnownValues(String parameters) throws IOException {
        assertThat(vectors().multiset())
                .isNotEmpty()
                .allSatisfy(vector -> assertThat(Runs.result(
                                vector.expr(),
                                parameters,
                                vector.inputs().stream().map(Input::of).toList()))
                        .isEqualTo(Map.of("elements", vector.elements())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"mr-sb", "sr-sb", "mr-rb", "sr-rb"})
    void theLiteralEvaluatorWorksUnderPaillier(String protocol) {
        assertThat(Runs.result(protocol, PAILLIER + LITERAL, Runs.inputs("a b | a c")))
                .containsEntry("winners", List.of("a"));
    }
}
