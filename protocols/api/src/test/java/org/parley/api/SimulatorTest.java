package org.parley.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

class SimulatorTest {
    private static final Codec<Integer> NUMBER = Codec.integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
    private static final Parameter<Integer> FACTOR =
            Parameter.integer("factor", "a multiplier", 1, 9).orElse(1);
    private static final List<Input> INPUTS = List.of(Input.of("1"), Input.of("20"), Input.of("300"));

    private final Simulator simulator = new Simulator((name, bits, parties, threshold) -> List.of());

    record Value(int value) implements Result {
        @Override
        public Map<String, Object> fields() {
            return Map.of("value", value);
        }
    }

    private static Protocol<Value> protocol(BiFunction<Party, Integer, Integer> body) {
        return new Protocol<>() {
            @Override
            public String name() {
                return "test";
            }

            @Override
            public String reveals(Setup setup) {
                return "whatever the test posts";
            }

            @Override
            public List<Parameter<?>> parameters() {
                return List.of(FACTOR);
            }

            @Override
            public Value run(Party party, Input input) {
                return new Value(
                        body.apply(party, Integer.parseInt(input.lines().get(0))));
            }
        };
    }

    /** Each party passes a random mask to the next, so the masks cancel only if every note and message is read back. */
    private static int maskedSum(Party party, int input) {
        int parties = party.setup().parties();
        int mask = party.keep("mask", NUMBER, () -> new SecureRandom().nextInt());
        party.send(party.index() % parties + 1, "pass", NUMBER, () -> mask);
        int received = party.receive((party.index() + parties - 2) % parties + 1, "pass", NUMBER);
        party.post("masked", NUMBER, () -> input + mask - received);
        return party.gather("masked", NUMBER).stream().mapToInt(n -> n).sum()
                * party.setup().get(FACTOR);
    }

    @Test
    void aSenderCannotSwapAMessageByPostingASecondOneToItsReader() {
        Protocol<Value> swapping = protocol((party, input) -> {
            if (party.index() == 1) {
                party.post("step", NUMBER, () -> 1);
                party.send(2, "step", NUMBER, () -> 2);
            }
            party.post("done", NUMBER, () -> 0);
            party.gather("done", NUMBER);
            return party.receive(1, "step", NUMBER);
        });

        assertThatThrownBy(() -> simulator.run(swapping, Map.of(), INPUTS))
                .hasMessage("Party 1 sent two messages in step step.");
    }

    @Test
    void everyPartyGetsTheResultAndRoundsCountTheLongestChain() {
        Simulation<Value> run = simulator.run(protocol(SimulatorTest::maskedSum), Map.of("factor", "2"), INPUTS);

        assertThat(run.results()).containsOnly(new Value(642)).hasSize(3);
        assertThat(run.rounds()).isEqualTo(2);
        assertThat(run.bytes()).isEqualTo(3 * 3 * 4);
    }

    @Test
    void aPartyThatRestartsAfterEveryStepComputesNoStepTwice() {
        AtomicInteger starts = new AtomicInteger();
        Simulation<Value> run = simulator
                .restartingAfterEveryStep()
                .run(
                        protocol((party, input) -> {
                            starts.incrementAndGet();
                            return maskedSum(party, input);
                        }),
                        Map.of(),
                        INPUTS);

        assertThat(run.result().value()).isEqualTo(321);
        assertThat(run.transcript()).hasSize(9);
        assertThat(starts).hasValue(12);
    }

    @Test
    void turnsBuildOnEachOtherAndAllAgreeOnWhoWasFirst() {
        Simulation<Value> run = simulator.run(
                protocol((party, input) -> {
                    party.takeTurn("add", NUMBER, NUMBER, before -> new Draft<>(before.orElse(0) + input, 0));
                    party.post("hello", NUMBER, () -> input);
                    int first = party.gatherFirst(1, "hello", NUMBER)
                            .keySet()
                            .iterator()
                            .next();
                    return party.stateAfter(3, "add", NUMBER) * 10 + first;
                }),
                Map.of(),
                INPUTS);

        assertThat(run.result().value()).isBetween(3211, 3213);
    }

    @Test
    void parallelWorkKeepsItsOrderAndPassesOnFailures() {
        Protocol<Value> squares =
                protocol((party, input) -> party.parallel(100, i -> i * i).get(99));
        Protocol<Value> failing = protocol(
                (party, input) -> party.parallel(100, i -> 1 / (i - 50)).size());

        assertThat(simulator.run(squares, Map.of(), INPUTS).result().value()).isEqualTo(9801);
        assertThatThrownBy(() -> simulator.run(failing, Map.of(), INPUTS)).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void aBadMessageNamesItsSender() {
        simulator.intercepting((sender, step, message) -> sender == 2 && step.equals("masked") ? new byte[1] : message);

        assertThatThrownBy(() -> simulator.run(protocol(SimulatorTest::maskedSum), Map.of(), INPUTS))
                .isInstanceOf(ProtocolFault.class)
                .hasMessageStartingWith("Party 2 sent a bad message in step masked");
    }

    @Test
    void waitingForAStepThatNobodyTakesIsReported() {
        Protocol<Value> stuck = protocol((party, input) -> party.index() == 1 ? party.receive(2, "never", NUMBER) : 0);

        assertThatThrownBy(() -> simulator.run(stuck, Map.of(), INPUTS))
                .hasMessageContaining("party 1 waits for step never from [2]");
    }

    @Test
    void slipsThatWouldShowOnlyAfterARestartFailAtOnce() {
        Protocol<Value> twice =
                protocol((party, input) -> party.keep("a", NUMBER, () -> 1) + party.keep("a", NUMBER, () -> 2));
        Protocol<Value> nested =
                protocol((party, input) -> party.keep("a", NUMBER, () -> party.keep("b", NUMBER, () -> 2)));

        assertThatThrownBy(() -> simulator.run(twice, Map.of(), INPUTS)).hasMessageContaining("taken twice");
        assertThatThrownBy(() -> simulator.run(nested, Map.of(), INPUTS)).hasMessageContaining("inside another step");
    }

    @Test
    void badParametersAndLongInputsAreRefusedByName() {
        Protocol<Value> sum = protocol(SimulatorTest::maskedSum);

        assertThatThrownBy(() -> simulator.run(sum, Map.of("facter", "2"), INPUTS))
                .hasMessage("test has no parameter facter. It takes factor.");
        assertThatThrownBy(() -> simulator.run(sum, Map.of("factor", "10"), INPUTS))
                .hasMessageContaining("from 1 to 9");
        assertThatThrownBy(
                        () -> simulator.run(sum, new Setup(2, 1, Map.of()), List.of(Input.of("1"), Input.of("1", "2"))))
                .hasMessageContaining("line 2: the input has 2 entries, but this run's size is 1");
    }
}
