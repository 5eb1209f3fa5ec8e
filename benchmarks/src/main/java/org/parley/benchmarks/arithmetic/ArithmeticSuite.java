package org.parley.benchmarks.arithmetic;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.api.Simulation;
import org.parley.arithmetic.Arithmetic;
import org.parley.arithmetic.Secrets;
import org.parley.arithmetic.TwoParty;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Suite;
import org.parley.benchmarks.Table;
import org.parley.crypto.spi.Lists;

/** The two-party suite beside its paper's Table 1, and the protocols that users run. */
public final class ArithmeticSuite implements Suite {
    private static final int TRIPLES = 1000;
    private static final int[] LENGTHS = {1000, 10_000, 20_000, 100_000};
    private static final double[] PAPER_ADD = {0.030, 0.298, 0.571, 2.548};
    private static final double[] PAPER_MULTIPLY = {21.061, 25.239, 30.649, 94.252};

    @Override
    public boolean run(PerformancePage page) throws IOException {
        Targets targets = new Targets();
        double textbook = Cpu.each(10, new Textbook()::triple);
        targets.baseline("Triple by the textbook's Algorithm 5", "37.4 ms", textbook);
        targets.faster("Two-party triple, 32 bits", "37.4 ms", triple(32), textbook, 6);
        targets.baseline("Two-party triple, 64 bits", "", triple(64));
        targets.atMost("100,000 online multiplications", "94 ms", online(100_000, true), 20, "ms");

        Table lengths = new Table("Length", "add, the paper", "add", "multiply, the paper", "multiply");
        for (int i = 0; i < LENGTHS.length; i++) {
            lengths.row(
                    LENGTHS[i], PAPER_ADD[i], online(LENGTHS[i], false), PAPER_MULTIPLY[i], online(LENGTHS[i], true));
        }
        page.write("two-party", targets + "\n\n" + lengths);

        Table runs = new Table("Run", "CPU, s", "Rounds", "Log, KB");
        protocol(runs, "stats", 3, 1);
        protocol(runs, "stats", 9, 1);
        protocol(runs, "stats", 9, 10_000);
        protocol(runs, "dot-product", 2, 1000);
        page.write("numbers", runs + "\n\n" + PerformancePage.machine());
        return targets.allMet();
    }

    private static double triple(int bits) {
        return Cpu.median(
                        1,
                        () -> Cpu.ofRun(
                                2,
                                party -> TwoParty.ofBits(bits).start(party, "b").prepare(TRIPLES)))
                / TRIPLES;
    }

    private static double online(int length, boolean multiply) {
        return Cpu.median(
                9,
                () -> Cpu.sumOver(2, party -> {
                    Arithmetic engine = TwoParty.ofBits(32).start(stocked(party), "b");
                    Secrets x = engine.random(length);
                    Secrets y = engine.random(length);
                    engine.prepare(length);
                    List<Secrets> result = new ArrayList<>();
                    double millis = Cpu.of(() -> result.add(multiply ? engine.multiply(x, y) : x.plus(y)));
                    List<BigInteger> last = engine.open(x.slice(length - 1, length)
                            .concat(y.slice(length - 1, length))
                            .concat(result.get(0).slice(length - 1, length)));
                    BigInteger expected = multiply
                            ? last.get(0).multiply(last.get(1))
                            : last.get(0).add(last.get(1));
                    PaillierSuite.check(expected.intValue() == last.get(2).intValue(), "an online operation");
                    return millis;
                }));
    }

    /** The party with an endless stock of triples from a fixed seed, since making 100,000 takes minutes. */
    private static Party stocked(Party party) {
        return (Party) Proxy.newProxyInstance(
                Party.class.getClassLoader(), new Class<?>[] {Party.class}, (self, method, arguments) -> {
                    if (!method.getName().equals("withdraw")) {
                        return method.invoke(party, arguments);
                    }
                    Random random = new Random(1);
                    return Lists.tabulate((Integer) arguments[4], i -> {
                        long[] w = random.longs(5).toArray();
                        return party.index() == 1
                                ? new long[] {w[0] - w[2], w[1] - w[3], w[0] * w[1] - w[4]}
                                : Arrays.copyOfRange(w, 2, 5);
                    });
                });
    }

    private static void protocol(Table table, String name, int parties, int size) {
        Protocol<?> protocol =
                Protocols.installed(ArithmeticSuite.class.getClassLoader()).named(name);
        Random random = new Random(1);
        List<Input> inputs =
                Lists.tabulate(parties, party -> Input.of(Lists.tabulate(size, i -> "" + random.nextInt(50_000))));
        Simulation<?> once = Cpu.simulator().run(protocol, Map.of(), inputs);
        table.row(
                "`%s`, %d parties with %s each".formatted(name, parties, Table.format(size)),
                Cpu.of(Cpu.simulator().run(protocol, Map.of(), inputs)) / 1000,
                once.rounds(),
                once.bytes() / 1000);
    }
}
