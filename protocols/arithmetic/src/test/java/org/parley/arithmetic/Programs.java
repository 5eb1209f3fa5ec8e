package org.parley.arithmetic;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.spi.Lists;

/** Runs a few lines of code as every party of a simulated run. */
public final class Programs {
    private record Returned<T>(T value) implements Result {
        @Override
        public Map<String, Object> fields() {
            return Map.of();
        }
    }

    private Programs() {}

    public static Simulator simulator() {
        return new Simulator(Cryptosystems::deal);
    }

    /** What each party returns. */
    public static <T> List<T> run(int parties, Function<Party, T> program) {
        return run(simulator(), parties, program);
    }

    public static <T> List<T> run(Simulator simulator, int parties, Function<Party, T> program) {
        return Lists.map(simulate(simulator, parties, program).results(), Returned::value);
    }

    /** What the relay would see, in an order that does not depend on who was faster. */
    public static Set<String> shape(int parties, Function<Party, Object> program) {
        return simulate(simulator(), parties, program).transcript().stream()
                .map(post -> List.of(
                                post.sender(), post.recipient(), post.step(), post.messageBytes(), post.noteBytes())
                        .toString())
                .collect(Collectors.toSet());
    }

    public static List<BigInteger> numbers(long... values) {
        return LongStream.of(values).mapToObj(BigInteger::valueOf).toList();
    }

    private static <T> Simulation<Returned<T>> simulate(Simulator simulator, int parties, Function<Party, T> program) {
        Protocol<Returned<T>> protocol = new Protocol<>() {
            @Override
            public String name() {
                return "program";
            }

            @Override
            public String reveals(Setup setup) {
                return "What the test opens.";
            }

            @Override
            public Returned<T> run(Party party, Input input) {
                return new Returned<>(program.apply(party));
            }
        };
        return simulator.run(protocol, Map.of(), Collections.nCopies(parties, Input.of()));
    }
}
