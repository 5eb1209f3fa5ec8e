package org.parley.benchmarks.tally;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.parley.api.Input;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Suite;
import org.parley.benchmarks.Table;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.TallyProtocol;
import org.parley.tally.spi.TallyProtocol.Outcome;
import org.parley.tally.spi.TallyRule;

/** The tally without a dealer: whole runs beside MPyC, and single visits. */
public final class TallySuite implements Suite {
    private static final int TURNS = 5;
    /** What release 1.0.0 took for its costliest visit under {@code sum} at 50 × 100, on 2 cores of AMD EPYC. */
    private static final double COLD_SECONDS = 3.12;

    private final Mpyc mpyc = new Mpyc();
    private boolean allMet = true;

    @Override
    public boolean run(PerformancePage page) throws IOException, InterruptedException {
        for (int i = 0; i < TURNS; i++) {
            simulate(new Poll(TallyRule.SUM, 10, 10, 30, 5), PollFolder.KEYHOLDERS);
            simulate(new Poll(TallyRule.MIN, 20, 20, 50, 5), PollFolder.KEYHOLDERS);
        }
        page.write("tally-peer", besideMpyc() + "\n\n" + PerformancePage.machine());
        page.write("tally-visit", visits() + "\n\n" + PerformancePage.machine());
        return allMet;
    }

    private String besideMpyc() throws IOException, InterruptedException {
        Optional<String> obstacle = mpyc.obstacle();
        Table table = new Table("Rule", "Keyholders", "kB", "Parley (s)", "MPyC (s)", "Ratio", "Target");
        for (TallyRule rule : List.of(TallyRule.MIN, TallyRule.SUM)) {
            compare(table, new Poll(rule, 20, 20, 50, 5), obstacle.isEmpty());
        }
        return table
                + obstacle.map(reason -> "\n\nMPyC was not measured: " + reason + ".")
                        .orElse("");
    }

    /** Parley with three keyholders, with all, and MPyC take turns. */
    private void compare(Table table, Poll poll, boolean withPeer) throws IOException, InterruptedException {
        List<Simulation<Outcome>> few = new ArrayList<>();
        List<Simulation<Outcome>> all = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (int turn = 0; turn < TURNS; turn++) {
            few.add(simulate(poll, PollFolder.KEYHOLDERS));
            all.add(simulate(poll, poll.people()));
            if (withPeer) {
                theirs.add(mpyc.cpuSeconds(poll));
            }
        }
        row(table, poll, PollFolder.KEYHOLDERS, few, theirs, 0.5);
        row(table, poll, poll.people(), all, theirs, 1.5);
    }

    private void row(
            Table table,
            Poll poll,
            int keyholders,
            List<Simulation<Outcome>> runs,
            List<Double> theirs,
            double target) {
        double ours = median(Lists.map(
                runs, run -> run.cpu().stream().mapToLong(Duration::toNanos).sum() / 1e9));
        long kilobytes = runs.get(0).bytes() / 1000;
        if (theirs.isEmpty()) {
            table.row(poll.ruleName(), keyholders, kilobytes, ours, "", "", "");
        } else {
            double ratio = ours / median(theirs);
            table.row(
                    poll.ruleName(),
                    keyholders,
                    kilobytes,
                    ours,
                    median(theirs),
                    ratio,
                    "≤ " + target + ": " + verdict(ratio <= target));
        }
    }

    private String visits() throws IOException, InterruptedException {
        Table table =
                new Table("People × slots", "Visit", "Fetched (kB)", "Sent (kB)", "CPU (s)", "Elapsed (s)", "Target");
        for (ColdVisit visit : ColdVisit.measure(20, 50)) {
            row(table, "20 × 50", visit, "≤ " + COLD_SECONDS + " s: " + verdict(visit.seconds() <= COLD_SECONDS));
        }
        for (ColdVisit visit : ColdVisit.measure(200, 30)) {
            row(table, "200 × 30", visit, "");
        }
        return table.toString();
    }

    private static void row(Table table, String size, ColdVisit visit, String target) {
        table.row(
                size,
                visit.kind(),
                visit.bytesFetched() / 1000,
                visit.bytesSent() / 1000,
                visit.cpuSeconds(),
                visit.seconds(),
                target);
    }

    private static Simulation<Outcome> simulate(Poll poll, int keyholders) {
        Simulation<Outcome> run = new Simulator(Cryptosystems::deal)
                .timedBy(ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime)
                .run(
                        new TallyProtocol(),
                        Map.of("rule", poll.ruleName(), "levels", "" + poll.levels(), "keyholders", "" + keyholders),
                        Lists.tabulate(
                                poll.people(), person -> Input.of(Lists.map(poll.ranks(person), String::valueOf))));
        poll.check(run.result().verdict());
        return run;
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    private String verdict(boolean met) {
        allMet &= met;
        return met ? "met" : "**missed**";
    }
}
