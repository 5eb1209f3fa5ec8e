package org.parley.tally.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.ProtocolFault;
import org.parley.api.Protocols;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.api.Simulator;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.TallyProtocol;

class TallyProtocolTest {
    private static final List<Input> THREE = List.of(Input.of("3", "2"), Input.of("2", "2"), Input.of("1", "3"));

    private final Protocol<?> protocol =
            Protocols.installed(getClass().getClassLoader()).named("tally");
    private final Simulator simulator = new Simulator(Cryptosystems::deal);

    record Case(
            String rule,
            int levels,
            List<Integer> optional,
            List<List<Integer>> ranks,
            Integer score,
            List<Integer> winners) {}

    static Case[] vectors() throws IOException {
        try (InputStreamReader in =
                new InputStreamReader(TallyProtocolTest.class.getResourceAsStream("/vectors.json"), UTF_8)) {
            return new Gson().fromJson(in, Case[].class);
        }
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void matchesTheVectorsWithAndWithoutAQuorumWhenRestartedAfterEveryStep(Case vector) {
        List<Input> inputs = Lists.map(vector.ranks(), row -> Input.of(Lists.map(row, String::valueOf)));
        Map<String, String> parameters = new HashMap<>(Map.of(
                "rule",
                vector.rule(),
                "levels",
                "" + vector.levels(),
                "optional",
                String.join(",", Lists.map(vector.optional(), String::valueOf))));
        Map<String, Object> expected = new HashMap<>(Map.of("winners", vector.winners()));
        expected.put("score", vector.score());
        simulator.restartingAfterEveryStep();

        assertThat(simulator.run(protocol, parameters, inputs).result().fields())
                .isEqualTo(expected);
        parameters.put("quorum", "2");
        assertThat(simulator.run(protocol, parameters, inputs).result().fields())
                .isEqualTo(expected);
    }

    @Test
    void onlyKeyholdersComeBackAndGuestsAnswerAfterThem() {
        assertThat(simulator.run(protocol, Map.of("keyholders", "2"), THREE).transcript())
                .extracting(post -> post.sender() + " " + post.step())
                .containsExactlyInAnyOrder(
                        "1 layer", "2 layer", "1 answer", "2 answer", "3 answer", "1 finish", "2 finish")
                .containsSubsequence("1 answer", "3 answer")
                .containsSubsequence("2 answer", "3 answer");
    }

    @Test
    void underAvailabilityEveryoneIsOptionalUnlessTheParameterSaysWho() {
        List<Input> inputs = List.of(Input.of("0", "1", "1"), Input.of("2", "0", "1"), Input.of("2", "2", "0"));
        simulator.restartingAfterEveryStep();

        assertThat(simulator
                        .run(protocol, Map.of("rule", "availability", "keyholders", "2"), inputs)
                        .result()
                        .fields())
                .isEqualTo(Map.of("score", 2, "yeses", 2, "winners", List.of(1)));
        assertThat(simulator
                        .run(protocol, Map.of("rule", "availability", "optional", "2,3"), inputs)
                        .result()
                        .fields())
                .isEqualTo(Map.of("score", 2, "yeses", 1, "winners", List.of(2)));
    }

    @Test
    void severalPartiesCanComeAfterTheQuorum() {
        List<Input> five = Collections.nCopies(5, Input.of("1", "2"));

        assertThat(simulator.run(protocol, Map.of("quorum", "2"), five).result().fields())
                .isEqualTo(Map.of("score", 10, "winners", List.of(2)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"answer", "finish"})
    void aDamagedStateNamesItsSender(String damagedStep) {
        simulator.intercepting((sender, step, message) -> {
            if (sender == 2 && step.equals(damagedStep)) {
                message[message.length - 1] ^= 1;
            }
            return message;
        });

        assertThatThrownBy(() -> simulator.run(protocol, Map.of(), THREE))
                .isInstanceOf(ProtocolFault.class)
                .hasMessageContainingAll("Party 2 sent", "its proof is wrong");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "levels | 2 | line 1: a rank must be a whole number from 0 to 2",
                "optional | 4 | Party 4 cannot be optional",
                "optional | 1;2 | party numbers with commas",
                "quorum | 4 | more than the 3 people",
                "keyholders | 1 | keyholders",
                "rule | best | one of min, sum, attendance"
            })
    void refusesBadParameters(String name, String value, String complaint) {
        assertThatThrownBy(() -> simulator.run(protocol, Map.of(name, value), THREE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(complaint);
    }

    @ParameterizedTest
    @ValueSource(strings = {"levels=5", "quorum=2"})
    void thoseWhoHaveJoinedARunOfVersionOneFinishItAndNobodyElseJoins(String parameter) {
        Protocol<?> old = new TallyProtocol().earlier(1).orElseThrow();
        Protocol<?> joined = new Protocol<Result>() {
            @Override
            public String name() {
                return old.name();
            }

            @Override
            public String reveals(Setup setup) {
                return old.reveals(setup);
            }

            @Override
            public List<Parameter<?>> parameters() {
                return old.parameters();
            }

            @Override
            public Result run(Party party, Input input) {
                return old.run(party, input);
            }
        };
        Map<String, String> parameters =
                Map.of(parameter.split("=", -1)[0], parameter.split("=", -1)[1]);

        assertThat(simulator.run(joined, parameters, THREE).result().fields())
                .isEqualTo(Map.of("score", 7, "winners", List.of(2)));
        assertThatThrownBy(() -> simulator.run(old, parameters, THREE)).hasMessageContaining("nobody can join");
    }

    @Test
    void aMissingRankIsNotTakenForANo() {
        assertThatThrownBy(() -> simulator.run(protocol, Map.of(), List.of(Input.of("1", "2"), Input.of("1"))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("ends after 1 of 2 ranks");
    }
}
