package org.parley.garbled;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.ProtocolFault;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.crypto.spi.Lists;

class YaoTest {
    private static final BigInteger WRAP = ONE.shiftLeft(64);

    private static List<BigInteger> smallerOfSharedAndPrivate(Yao yao, int me, long secret) {
        CircuitBuilder c = new CircuitBuilder();
        Circuit minimum = c.build(c.minimum(c.input(64), c.input(64)));
        Garbled shared = yao.fromShare(64, BigInteger.valueOf(me == 1 ? -5 : 1005));
        Garbled own = yao.input(2, 64, BigInteger.valueOf(me == 2 ? secret : 0));
        return List.of(yao.toShare(yao.apply(minimum, List.of(shared, own)).get(0)));
    }

    private static Simulation<Pair.Numbers> play(Simulator simulator, long secret) {
        return Pair.play(simulator, (yao, me) -> smallerOfSharedAndPrivate(yao, me, secret));
    }

    private static List<BigInteger> shares(Simulation<Pair.Numbers> run) {
        return Lists.map(run.results(), result -> result.values().get(0));
    }

    @Test
    void sharesGoInAndFreshSharesComeOutThoughPartiesRestart() {
        List<BigInteger> first = shares(play(Pair.simulator().restartingAfterEveryStep(), 4000));
        List<BigInteger> second = shares(play(Pair.simulator(), 4000));

        assertThat(first.get(0).add(first.get(1)).mod(WRAP)).isEqualTo(1000);
        assertThat(second.get(0).add(second.get(1)).mod(WRAP)).isEqualTo(1000);
        assertThat(first).doesNotContainAnyElementsOf(second);
    }

    @Test
    void sizesDoNotDependOnInputs() {
        assertThat(play(Pair.simulator(), 0).bytes())
                .isEqualTo(play(Pair.simulator(), Long.MAX_VALUE).bytes());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void whatIsOpenedToOnePartyIsNotSentToTheOther(int receiver) {
        Simulation<Pair.Numbers> run = Pair.play(
                Pair.simulator(),
                (yao, me) -> yao.openTo(
                        receiver, List.of(yao.input(3 - receiver, 9, BigInteger.valueOf(me == receiver ? 0 : 300)))));

        assertThat(run.results().get(receiver - 1).values()).containsExactly(BigInteger.valueOf(300));
        assertThat(run.results().get(2 - receiver).values()).isEmpty();
        assertThat(run.transcript())
                .filteredOn(post -> post.step().equals("t/2"))
                .extracting(Simulation.Post::recipient)
                .containsExactly(receiver);
    }

    @Test
    void theSameInputAndCircuitNeverGiveTheSameMessage() {
        CircuitBuilder c = new CircuitBuilder();
        Circuit and = c.build(c.and(c.input(128), c.input(128)));
        List<BigInteger> blocks = new CopyOnWriteArrayList<>();
        Simulator watching = Pair.simulator().intercepting((sender, step, message) -> {
            for (int i = 0; i < message.length; i += 16) {
                blocks.add(new BigInteger(1, message, i, 16));
            }
            return message;
        });

        Pair.play(watching, (yao, me) -> {
            List<Garbled> inputs = List.of(yao.input(2, 128, ZERO), yao.input(2, 128, ZERO));
            yao.apply(and, inputs);
            yao.apply(and, inputs);
            return List.of();
        });

        assertThat(blocks).hasSizeGreaterThan(2 * 128 + 4 * 128).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({"1, t/base", "2, t/base", "2, t/1/e", "1, t/3"})
    void aMessageCutShortNamesItsSender(int culprit, String spoiled) {
        Simulator spoiling = Pair.simulator()
                .intercepting((sender, step, message) -> sender == culprit && step.equals(spoiled)
                        ? Arrays.copyOf(message, message.length - 1)
                        : message);

        assertThatThrownBy(() -> play(spoiling, 1))
                .isInstanceOf(ProtocolFault.class)
                .hasMessageStartingWith("Party " + culprit);
    }

    @Test
    void aPointAtInfinityIsRefused() {
        Simulator spoiling = Pair.simulator()
                .intercepting((sender, step, message) ->
                        sender == 2 && step.equals("t/base") ? new byte[message.length] : message);

        assertThatThrownBy(() -> play(spoiling, 1)).hasMessageContainingAll("Party 2", "infinity");
    }

    @Test
    void aNumberOfAnotherEngineIsRefusedRatherThanOpenedWrong() {
        Map<Integer, Garbled> earlier = new ConcurrentHashMap<>();
        Pair.play(Pair.simulator(), (yao, me) -> {
            earlier.put(me, yao.input(2, 8, ONE));
            return List.of();
        });

        assertThatThrownBy(() -> Pair.play(Pair.simulator(), (yao, me) -> yao.open(List.of(earlier.get(me)))))
                .hasMessage("This garbled number belongs to another engine.");
    }
}
