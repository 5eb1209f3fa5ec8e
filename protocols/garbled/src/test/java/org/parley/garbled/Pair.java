package org.parley.garbled;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.spi.Lists;

/** Plays the same code for two parties in the simulator. */
final class Pair {
    record Numbers(List<BigInteger> values) implements Result {
        @Override
        public Map<String, ?> fields() {
            return Map.of("values", values);
        }
    }

    private Pair() {}

    static Simulator simulator() {
        return new Simulator(Cryptosystems::deal);
    }

    static Simulation<Numbers> play(Simulator simulator, BiFunction<Yao, Integer, List<BigInteger>> code) {
        Protocol<Numbers> protocol = new Protocol<>() {
            @Override
            public String name() {
                return "test";
            }

            @Override
            public String reveals(Setup setup) {
                return "What is opened.";
            }

            @Override
            public Numbers run(Party party, Input input) {
                return new Numbers(code.apply(Yao.start(party, "t", 1, 2), party.index()));
            }
        };
        return simulator.run(protocol, Map.of(), List.of(Input.of(), Input.of()));
    }

    /** The circuit's outputs for each pair of inputs, one after another. Each party is given only its own. */
    static List<BigInteger> compute(Circuit circuit, List<List<BigInteger>> pairs) {
        return play(
                        simulator(),
                        (yao, me) -> pairs.stream()
                                .flatMap(pair -> yao
                                        .open(yao.apply(
                                                circuit,
                                                Lists.tabulate(
                                                        2,
                                                        i -> yao.input(
                                                                i + 1,
                                                                circuit.inputBits()
                                                                        .get(i),
                                                                me == i + 1 ? pair.get(i) : ZERO))))
                                        .stream())
                                .toList())
                .result()
                .values();
    }

    /** All pairs of edge values, and some random ones. */
    static List<List<BigInteger>> samples(int leftBits, int rightBits) {
        Random random = new Random(31L * leftBits + rightBits);
        List<List<BigInteger>> pairs = new ArrayList<>();
        edges(leftBits).forEach(a -> edges(rightBits).forEach(b -> pairs.add(List.of(a, b))));
        for (int i = 0; i < 20; i++) {
            pairs.add(List.of(new BigInteger(leftBits, random), new BigInteger(1 + random.nextInt(rightBits), random)));
        }
        return pairs;
    }

    private static List<BigInteger> edges(int bits) {
        return List.of(ZERO, ONE, ONE.shiftLeft(bits - 1), ONE.shiftLeft(bits).subtract(ONE));
    }
}
