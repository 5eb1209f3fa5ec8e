package org.parley.benchmarks.tally;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.Tally.Verdict;
import org.parley.tally.spi.TallyRule;

/** Seeded random ranks, with which about half of the slots suit everyone. The first {@code required} people are. */
record Poll(TallyRule rule, int people, int required, int slots, int levels) {
    List<Integer> ranks(int person) {
        Random random = new Random(1009L * person + slots);
        return Lists.tabulate(
                slots, slot -> random.nextDouble() < Math.pow(0.5, 1.0 / people) ? 1 + random.nextInt(levels) : 0);
    }

    String ruleName() {
        return rule.name().toLowerCase(Locale.ROOT);
    }

    Tally tally(OptionalInt quorum) {
        return new Tally(rule, levels, slots, quorum, new byte[0]);
    }

    /** Stops the benchmark if the verdict is not the plain answer. */
    void check(Verdict verdict) {
        List<List<Integer>> ranks = Lists.tabulate(people, this::ranks);
        List<Integer> scores = Lists.tabulate(slots, slot -> score(Lists.map(ranks, row -> row.get(slot))));
        int best = Collections.max(scores);
        List<Integer> winners = IntStream.rangeClosed(1, slots)
                .filter(slot -> best > 0 && scores.get(slot - 1) == best)
                .boxed()
                .toList();
        if (verdict.score().orElse(0) != best || !verdict.winners().equals(winners)) {
            throw new IllegalStateException(this + " gave a wrong result.");
        }
    }

    private int score(List<Integer> ranks) {
        if (ranks.subList(0, required).contains(0)) {
            return 0;
        }
        return switch (rule) {
            case MIN -> Collections.min(ranks);
            case SUM -> ranks.stream().mapToInt(rank -> rank).sum();
            case ATTENDANCE -> people - Collections.frequency(ranks, 0);
        };
    }
}
