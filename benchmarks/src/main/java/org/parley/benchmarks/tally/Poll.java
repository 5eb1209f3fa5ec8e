package org.parley.benchmarks.tally;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.DealtKey;
import org.parley.tally.spi.TallyResult;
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

    ChainTerms terms(Optional<DealtKey> dealtKey) {
        return new ChainTerms(rule, levels, Lists.tabulate(slots, slot -> slot + 1), dealtKey, new byte[0]);
    }

    static byte[] id(int number) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
    }

    /** Stops the benchmark if the verdict is not the plain answer. */
    void check(TallyResult verdict) {
        List<List<Integer>> ranks = Lists.tabulate(people, this::ranks);
        List<Integer> scores = Lists.tabulate(slots, slot -> score(Lists.map(ranks, row -> row.get(slot))));
        int best = Collections.max(scores);
        List<Integer> winners = IntStream.rangeClosed(1, slots)
                .filter(slot -> best > 0 && scores.get(slot - 1) == best)
                .boxed()
                .toList();
        if (score(verdict) != best || !verdict.winners().equals(winners)) {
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
            case AVAILABILITY ->
                (people - Collections.frequency(ranks, 0)) * (people + 1)
                        + (people > 20 ? 0 : Collections.frequency(ranks, 2));
        };
    }

    private int score(TallyResult verdict) {
        return verdict.score().orElse(0) * (rule == TallyRule.AVAILABILITY ? people + 1 : 1)
                + verdict.yeses().orElse(0);
    }
}
