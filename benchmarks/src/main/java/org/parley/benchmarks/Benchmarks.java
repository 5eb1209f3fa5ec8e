package org.parley.benchmarks;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.parley.benchmarks.arithmetic.ArithmeticSuite;
import org.parley.benchmarks.arithmetic.OrlandiSuite;
import org.parley.benchmarks.arithmetic.PaillierSuite;
import org.parley.benchmarks.browser.BrowserSuite;
import org.parley.benchmarks.mixed.GarblingSuite;
import org.parley.benchmarks.mixed.L1Suite;
import org.parley.benchmarks.multiset.LargeSetsSuite;
import org.parley.benchmarks.multiset.MultisetSuite;
import org.parley.benchmarks.primitives.PrimitivesSuite;
import org.parley.benchmarks.relay.CommandSuite;
import org.parley.benchmarks.relay.RelaySuite;
import org.parley.benchmarks.tally.QuorumSuite;
import org.parley.benchmarks.tally.TallySuite;

/** The program behind {@code benchmarks/run}. It exits with 1 if a target is missed. */
public final class Benchmarks {
    private Benchmarks() {}

    /** Takes the docs folder, and then the names of the suites to run, or none for all. */
    public static void main(String[] arguments) throws Exception {
        Map<String, Suite> suites = new LinkedHashMap<>();
        suites.put("multiset", new MultisetSuite());
        suites.put("sets", new LargeSetsSuite()::intersections);
        suites.put("unions", new LargeSetsSuite()::unions);
        suites.put("estimates", new LargeSetsSuite()::estimates);
        suites.put("tally", new TallySuite());
        suites.put("quorum", new QuorumSuite());
        suites.put("browser", new BrowserSuite());
        suites.put("paillier", new PaillierSuite());
        suites.put("arithmetic", new ArithmeticSuite());
        suites.put("orlandi", new OrlandiSuite());
        suites.put("garbling", new GarblingSuite());
        suites.put("l1", new L1Suite());
        suites.put("connections", RelaySuite::connections);
        suites.put("sqlite", RelaySuite::sqlite);
        suites.put("mongodb", RelaySuite::replicaSet);
        suites.put("commands", CommandSuite::run);
        suites.put("primitives", new PrimitivesSuite());

        List<String> chosen =
                arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : List.copyOf(suites.keySet());
        if (arguments.length == 0 || !suites.keySet().containsAll(chosen)) {
            System.err.println("Usage: benchmarks/run [" + String.join("|", suites.keySet()) + "]...");
            System.exit(2);
        }
        PerformancePage page = new PerformancePage(Path.of(arguments[0]));
        boolean met = true;
        for (String name : chosen) {
            met &= requireNonNull(suites.get(name)).run(page);
        }
        System.exit(met ? 0 : 1);
    }
}
