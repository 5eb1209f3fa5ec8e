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

    private final Mpyc mpyc = new Mpyc();
    private boolean allMet = true;

    @Override
    public boolean run(PerformancePage page) throws IOException, InterruptedException {
        for (int i = 0; i < TURNS; i++) {
            simulate(new Poll(TallyRule.SUM, 10, 10, 30, 5));
            simulate(new Poll(TallyRule.MIN, 20, 20, 50, 5));
        }
        page.write("tally-peer", besideMpyc() + "\n\n" + PerformancePage.machine());
        page.write("tally-visit", visits());
        return allMet;
    }

    private String besideMpyc() throws IOException, InterruptedException {
        Optional<String> obstacle = mpyc.obstacle();
        Table table = new Table("Rule", "People", "Slots", "kB", "Parley (s)", "MPyC (s)", "Ratio", "Target");
        for (TallyRule rule : List.of(TallyRule.MIN, TallyRule.SUM)) {
            compare(table, new Poll(rule, 10, 10, 30, 5), obstacle.isEmpty());
            compare(table, new Poll(rule, 20, 20, 50, 5), obstacle.isEmpty());
        }
        return table
                + obstacle.map(reason -> "\n\nMPyC was not measured: " + reason + ".")
                        .orElse("");
    }

    private void compare(Table table, Poll poll, boolean withPeer) throws IOException, InterruptedException {
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        long bytes = 0;
        for (int turn = 0; turn < TURNS; turn++) {
            Simulation<Outcome> run = simulate(poll);
            ours.add(run.cpu().stream().mapToLong(Duration::toNanos).sum() / 1e9);
            bytes = run.bytes();
            if (withPeer) {
                theirs.add(mpyc.cpuSeconds(poll));
            }
        }
        if (withPeer) {
            double target = poll.rule() == TallyRule.MIN ? 0.5 : 1;
            double ratio = median(ours) / median(theirs);
            table.row(
                    poll.ruleName(),
                    poll.people(),
                    poll.slots(),
                    bytes / 1000,
                    median(ours),
                    median(theirs),
                    ratio,
                    "≤ " + target + ": " + verdict(ratio <= target));
        } else {
            table.row(poll.ruleName(), poll.people(), poll.slots(), bytes / 1000, median(ours), "", "", "");
        }
    }

    private String visits() throws IOException, InterruptedException {
        Table table = new Table(
                "People", "Slots", "Levels", "State (kB)", "Answer CPU (s)", "Finish CPU (s)", "Cold (s)", "Target");
        visit(table, ColdVisit.poll(10, 30, 5), 1);
        visit(table, ColdVisit.poll(50, 100, 3), 6);
        return table.toString();
    }

    private void visit(Table table, Poll poll, int seconds) throws IOException, InterruptedException {
        ColdVisit visit = ColdVisit.measure(poll);
        table.row(
                poll.people(),
                poll.slots(),
                poll.levels(),
                visit.stateBytes() / 1000,
                visit.answerCpu(),
                visit.finishCpu(),
                visit.coldSeconds(),
                "≤ " + seconds + " s: " + verdict(visit.coldSeconds() <= seconds));
    }

    private static Simulation<Outcome> simulate(Poll poll) {
        Simulation<Outcome> run = new Simulator(Cryptosystems::deal)
                .timedBy(ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime)
                .run(
                        new TallyProtocol(),
                        Map.of("rule", poll.ruleName(), "levels", "" + poll.levels()),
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
