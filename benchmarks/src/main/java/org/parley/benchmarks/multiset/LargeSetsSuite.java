package org.parley.benchmarks.multiset;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Table;

/** Sets of real size: beside OpenMined PSI, at a tenth of the size, and against what their plans estimate. */
public final class LargeSetsSuite {
    private static final int LIMIT_SECONDS = 15 * 60;
    private static final int TURNS = 3;

    private boolean allMet = true;

    public boolean intersections(PerformancePage page) throws Exception {
        OpenMinedPsi psi = new OpenMinedPsi();
        Optional<String> obstacle = psi.obstacle();
        SetJob two = SetJob.of("S1 & S2", 2, 100_000);
        SetJob three = SetJob.of("S1 & S2 & S3", 3, 100_000);
        KilledRun.Cost overRelay = KilledRun.measure(page.checkout(), three);
        // In turns, since a shared machine's speed drifts.
        List<Double> peers = new ArrayList<>();
        List<SetJob.Cost> twos = new ArrayList<>();
        List<SetJob.Cost> threes = new ArrayList<>();
        for (int turn = 0; turn < TURNS; turn++) {
            twos.add(two.measure());
            peers.add(obstacle.isPresent() ? 0 : psi.cpuSeconds(two));
            threes.add(three.measure());
        }
        System.err.println("OpenMined PSI took " + peers);
        double peer = median(peers, seconds -> seconds);
        SetJob.Cost ofTwo = median(twos, SetJob.Cost::seconds);
        SetJob.Cost ofThree = median(threes, SetJob.Cost::seconds);
        Table table = new Table("Job, 100,000 elements each", "CPU (s)", "MB", "Ratio to the peer", "Target");
        table.row(
                "`S1 & S2` in OpenMined PSI",
                obstacle.map(why -> "not run: " + why).orElse(Table.format(peer)),
                "",
                "",
                "");
        beside(table, "`S1 & S2`", ofTwo.seconds(), Table.format(ofTwo.bytes() / 1e6), peer, 1.5);
        beside(table, "`S1 & S2 & S3`", ofThree.seconds(), Table.format(ofThree.bytes() / 1e6), peer, 3);
        beside(
                table,
                "`S1 & S2 & S3` over the relay, with " + overRelay.kills() + " kills",
                overRelay.seconds(),
                "",
                peer,
                3);

        Table growth = new Table(
                "Job",
                "CPU at 10,000 (s)",
                "MB at 10,000",
                "CPU at ten times that",
                "Bytes at ten times that",
                "Target");
        grown(growth, two, ofTwo);
        grown(growth, three, ofThree);
        page.write("sets", table + "\n\n" + growth + "\n\n" + machine());
        return allMet;
    }

    public boolean unions(PerformancePage page) throws Exception {
        Table table =
                new Table("Job, 10,000 elements each", "CPU (s)", "MB", "Busiest party (s)", "Estimated (s)", "Target");
        for (SetJob job : List.of(SetJob.of("S1 + S2 + S3", 3, 10_000), SetJob.of("rd(1, S1 + S2 + S3)", 3, 10_000))) {
            SetJob.Cost cost = job.measure();
            table.row(
                    "`" + job.what() + "`",
                    cost.seconds(),
                    cost.bytes() / 1e6,
                    cost.busiestSeconds(),
                    cost.estimatedBusiestSeconds(),
                    "≤ " + LIMIT_SECONDS + " s for each party: " + verdict(cost.busiestSeconds() <= LIMIT_SECONDS));
        }
        page.write("unions", table + "\n\n" + machine());
        return allMet;
    }

    public boolean estimates(PerformancePage page) throws Exception {
        Table table =
                new Table("Job", "n", "k", "Parameters", "Busiest party (s)", "Estimated (s)", "Within the estimate");
        for (SetJob job : List.of(
                SetJob.of("S1 & S2", 2, 30_000),
                SetJob.of("S1 & S2", 2, 4000, "key-bits=384"),
                SetJob.of("S1 & S2", 2, 200, "cryptosystem=paillier"),
                SetJob.of("rd(1, S1 + S2)", 2, 40, "cryptosystem=paillier"),
                SetJob.of("rd(1, S1 + S2) & S3", 3, 600),
                SetJob.of("(S1 & S2) + S3", 3, 400, "copies=1"),
                SetJob.of("mr-sb", 5, 150),
                SetJob.of("sr-sb", 5, 15),
                SetJob.of("mr-sb", 2, 12, "evaluator=literal"))) {
            SetJob.Cost cost = job.measure();
            table.row(
                    "`" + job.what() + "`",
                    job.parties(),
                    job.size(),
                    String.join(", ", job.parameters()),
                    cost.busiestSeconds(),
                    cost.estimatedBusiestSeconds(),
                    verdict(cost.busiestSeconds() <= cost.estimatedBusiestSeconds()));
        }
        page.write("estimates", table + "\n\n" + machine());
        return allMet;
    }

    private void beside(Table table, String job, double seconds, String megabytes, double peer, double target) {
        table.row(
                job,
                seconds,
                megabytes,
                peer == 0 ? "" : Table.format(seconds / peer),
                peer == 0 ? "" : "≤ " + target + ": " + verdict(seconds <= target * peer));
    }

    private void grown(Table table, SetJob job, SetJob.Cost large) throws IOException, InterruptedException {
        SetJob.Cost small =
                SetJob.of(job.what(), job.parties(), job.size() / 10).measure();
        double time = large.seconds() / small.seconds();
        double bytes = (double) large.bytes() / small.bytes();
        table.row(
                "`" + job.what() + "`",
                small.seconds(),
                small.bytes() / 1e6,
                Table.format(time) + "×",
                Table.format(bytes) + "×",
                "≤ 12×: " + verdict(Math.max(time, bytes) <= 12));
    }

    private static <T> T median(List<T> turns, ToDoubleFunction<T> seconds) {
        return turns.stream()
                .sorted(Comparator.comparingDouble(seconds))
                .toList()
                .get(turns.size() / 2);
    }

    private static String machine() throws IOException {
        return PerformancePage.machine() + " The load average at the end was "
                + Table.format(ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage()) + ".";
    }

    private String verdict(boolean met) {
        allMet &= met;
        return met ? "met" : "**missed**";
    }
}
