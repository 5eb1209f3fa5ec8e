package org.parley.tally.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.Tally.Answered;
import org.parley.tally.spi.Tally.Parallel;
import org.parley.tally.spi.Tally.Verdict;
import org.parley.tally.spi.TallyRule;

/** A tally with all its secrets in view. People count from 0. */
final class Meeting {
    static final Parallel IN_ORDER = Lists::tabulate;
    static final byte[] CONTEXT = {1, 2, 3};

    final TallyTerms terms;
    final Tally tally;
    final Format format;
    final List<byte[]> secrets = new ArrayList<>();
    final List<byte[]> states = new ArrayList<>();
    int answered;
    int finished;

    Meeting(TallyRule rule, int levels, int slots, int holders, OptionalInt quorum) {
        terms = new TallyTerms(rule, levels, slots, quorum);
        tally = new Tally(rule, levels, slots, quorum, CONTEXT);
        format = new Format(terms, CONTEXT);
        quorum.ifPresent(q -> secrets.addAll(Cryptosystems.deal("elgamal", 256, holders, q)));
    }

    /** Three required people have answered on a sum with 3 levels. A quorum, if any, is 3 of 5. */
    static Meeting ofThree(boolean quorum, List<Integer> first, List<Integer> second, List<Integer> third) {
        Meeting meeting =
                new Meeting(TallyRule.SUM, 3, first.size(), 5, quorum ? OptionalInt.of(3) : OptionalInt.empty());
        return meeting.answer(first, true).answer(second, true).answer(third, true);
    }

    /** Scores 6, 7 and ruled out. */
    static Meeting usual(boolean quorum) {
        return ofThree(quorum, List.of(3, 2, 3), List.of(2, 2, 0), List.of(1, 3, 3));
    }

    Meeting answer(List<Integer> ranks, boolean required) {
        boolean dealt = terms.quorum().isPresent();
        Answered answer = tally.answer(
                answered == 0 ? Optional.empty() : Optional.of(latest()),
                answered,
                ranks,
                required,
                dealt ? Optional.of(secrets.get(answered)) : Optional.empty(),
                IN_ORDER);
        states.add(answer.state());
        if (!dealt) {
            secrets.add(answer.secret());
        }
        answered++;
        return this;
    }

    Meeting finish(int... people) {
        for (int person : people) {
            states.add(tally.finish(latest(), answered, finished, secrets.get(person), IN_ORDER));
            finished++;
        }
        return this;
    }

    byte[] latest() {
        return states.get(states.size() - 1);
    }

    Verdict read() {
        return tally.read(latest(), answered);
    }

    static Verdict plain(TallyRule rule, List<List<Integer>> ranks, Set<Integer> optional) {
        List<Integer> scores = Lists.tabulate(ranks.get(0).size(), slot -> {
            List<Integer> column = Lists.map(ranks, row -> row.get(slot));
            if (IntStream.range(0, column.size()).anyMatch(i -> column.get(i) == 0 && !optional.contains(i))) {
                return 0;
            }
            return switch (rule) {
                case MIN -> Collections.min(column);
                case SUM -> column.stream().mapToInt(rank -> rank).sum();
                case ATTENDANCE, AVAILABILITY -> column.size() - Collections.frequency(column, 0);
            };
        });
        int best = Collections.max(scores);
        return best == 0
                ? new Verdict(OptionalInt.empty(), List.of())
                : new Verdict(
                        OptionalInt.of(best),
                        IntStream.rangeClosed(1, scores.size())
                                .filter(slot -> scores.get(slot - 1) == best)
                                .boxed()
                                .toList());
    }
}
