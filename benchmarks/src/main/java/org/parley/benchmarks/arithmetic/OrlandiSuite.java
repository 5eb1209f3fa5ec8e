package org.parley.benchmarks.arithmetic;

import java.io.IOException;
import org.parley.arithmetic.Arithmetic;
import org.parley.arithmetic.Orlandi;
import org.parley.arithmetic.Secrets;
import org.parley.arithmetic.internal.orlandi.Commands;
import org.parley.arithmetic.internal.orlandi.TripleGen;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Suite;
import org.parley.benchmarks.Table;

/** Orlandi beside its paper's Tables 1 to 3. */
public final class OrlandiSuite implements Suite {
    private static final int BATCH = 100;
    private static final int PAIRS = 15;

    @Override
    public boolean run(PerformancePage page) throws IOException {
        double mul = mul(3);
        double tripleGen = tripleGen(3);
        double randomTriple = randomTriple(3, 16, 30);
        Targets targets = new Targets();
        targets.atMost("Mul, 3 parties, batch of 100", "15.9 ms", mul, 4, "ms");
        targets.atMost("TripleGen, 3 parties", "171 ms", tripleGen, 100, "ms");
        targets.atMost("RandomTriple, 3 parties, s = 16, 30 triples", "10.9 s", randomTriple, 4, "s");

        Table table = new Table("For each triple (the paper)", "2 parties", "3 parties", "9 parties");
        table.row("TripleGen, ms", beside(tripleGen(2), "224"), beside(tripleGen, "171"), beside(tripleGen(9), "188"));
        table.row(
                "RandomTriple, s = 1, 5 triples, s",
                beside(randomTriple(2, 1, 5), "1.87"),
                beside(randomTriple(3, 1, 5), "1.60"),
                "");
        table.row("RandomTriple, s = 16, 5 triples, s", beside(randomTriple(2, 16, 5), "15.9"), "", "");
        table.row("RandomTriple, s = 16, 30 triples, s", "", beside(randomTriple, "10.9"), "");
        table.row("RandomTriple, s = 40, 5 triples, s", randomTriple(2, 40, 5), "", "");
        page.write("orlandi", targets + "\n\n" + table + "\n\n" + PerformancePage.machine());
        return targets.allMet();
    }

    private static String beside(double ours, String paper) {
        return Table.format(ours) + " (" + paper + ")";
    }

    /** Making the triples, at the lowest level to save time, has warmed the code. */
    private static double mul(int parties) {
        return Cpu.sumOver(parties, party -> {
                    Arithmetic engine = Orlandi.standard().withSecurity(1).start(party, "b");
                    engine.prepare(BATCH);
                    Secrets x = engine.random(BATCH);
                    Secrets y = engine.random(BATCH);
                    return Cpu.of(() -> engine.multiply(x, y));
                })
                / BATCH;
    }

    private static double tripleGen(int parties) {
        return Cpu.ofRun(parties, party -> new TripleGen(new Commands(party), "b", PAIRS, 2048)) / (2 * PAIRS);
    }

    private static double randomTriple(int parties, int security, int count) {
        return Cpu.ofRun(
                        parties,
                        party -> Orlandi.standard()
                                .withSecurity(security)
                                .start(party, "b")
                                .prepare(count))
                / count
                / 1000;
    }
}
