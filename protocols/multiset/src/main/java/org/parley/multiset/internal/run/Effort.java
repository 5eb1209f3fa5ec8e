package org.parley.multiset.internal.run;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.parley.api.Party;
import org.parley.multiset.internal.plan.Estimate;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.Schedule;
import org.parley.multiset.internal.plan.WorkKind;

/** Tells the user how far a party is, by the estimated work of the steps behind it. */
final class Effort {
    private static final int PERCENT = 100;

    /** Work that some steps are expected to take. */
    final class Budget {
        private final String activity;
        private final double work;

        private Budget(String activity, double work) {
            this.activity = activity;
            this.work = work;
        }

        Budget times(double share) {
            return new Budget(activity, work * share);
        }

        /** Takes the steps, each of which counts the same. */
        void spend(List<Runnable> steps) {
            for (Runnable step : steps) {
                step.run();
                done += work / steps.size();
                report(activity);
            }
        }
    }

    private final Party party;
    private final boolean search;
    private final boolean wholeRun;
    private final int levels;
    private final double microsInAUnit;
    private final double total;
    private final Map<List<Object>, Double> workByScoreAndKind = new HashMap<>();
    private int levelsDone;
    private double done;

    Effort(Schedule schedule, Party party, boolean wholeRun) {
        this.party = party;
        this.search = schedule.search();
        this.wholeRun = wholeRun;
        this.levels =
                Math.max(1, schedule.batches().stream().mapToInt(List::size).sum());
        this.microsInAUnit = schedule.settings().costs().multiplyMicros();
        this.total = schedule.estimate().workOf(party.index());
        for (Estimate.Charge charge : schedule.estimate().charges()) {
            if (Collections.binarySearch(charge.parties(), party.index()) >= 0) {
                workByScoreAndKind.merge(List.of(charge.score(), charge.kind()), charge.work(), Double::sum);
            }
        }
    }

    Budget of(Level level, WorkKind kind) {
        return new Budget(activity(kind), workByScoreAndKind.getOrDefault(List.of(level.score(), kind), 0.0));
    }

    void begin(WorkKind kind) {
        report(activity(kind));
    }

    void levelDone() {
        levelsDone++;
    }

    void finish() {
        levelsDone = levels;
        done = total;
        report("Done");
    }

    /** A search counts scores, and a plain query per cent. */
    private void report(String activity) {
        if (wholeRun) {
            party.effort((long) (done * microsInAUnit), (long) (total * microsInAUnit));
        }
        if (search) {
            party.progress(activity, levelsDone, levels);
        } else {
            party.progress(
                    activity,
                    levelsDone == levels ? PERCENT : (int) Math.min(PERCENT - 1, PERCENT * done / total),
                    PERCENT);
        }
    }

    private static String activity(WorkKind kind) {
        return switch (kind) {
            case ENCRYPT -> "Encrypting";
            case COMBINE, PROBE, BLIND -> "Combining the encrypted sets";
            case SHARE, READ -> "Decrypting";
            case OFFER, SHUFFLE, OPEN -> "Publishing the result";
        };
    }
}
