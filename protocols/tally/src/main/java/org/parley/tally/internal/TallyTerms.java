package org.parley.tally.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.OptionalInt;
import org.parley.api.BadInputException;
import org.parley.crypto.spi.Hash;
import org.parley.tally.spi.TallyRule;

/** What is public and fixed in one tally, and the sizes that follow from it. */
public record TallyTerms(TallyRule rule, int levels, int slots, OptionalInt quorum) {
    public static final int MAX_LEVELS = 100;
    static final int MAX_SLOTS = 1000;
    public static final int MAX_PEOPLE = 1000;
    /** Keeps a state under 26 MB, and a visit to minutes on a phone. */
    static final int MAX_POINTS = 400_000;
    /** A mask is read by searching for its logarithm, which takes 2·√2^16 additions. */
    static final int SLOTS_PER_MASK = 16;

    public TallyTerms {
        requireWithin(1, levels, MAX_LEVELS, "levels");
        requireWithin(1, slots, MAX_SLOTS, "slots");
        if (rule == TallyRule.AVAILABILITY) {
            throw new BadInputException("The rule availability needs a tally with proofs.");
        }
        if (quorum.isPresent() && quorum.getAsInt() < 2) {
            throw new BadInputException("A quorum must be at least 2, or one person could read all answers.");
        }
    }

    /** Refuses a tally that would grow too large if this many answered, all of them optional. */
    public void checkSize(int people) {
        requireWithin(1, people, MAX_PEOPLE, "people");
        int rungs = ladder(people, 0).rungs();
        if (2L * rungs * slots > MAX_POINTS) {
            throw new BadInputException("This tally is too large: with " + people + " people and " + levels
                    + " levels, at most " + MAX_POINTS / (2 * rungs) + " slots fit, not " + slots + ". Use fewer slots"
                    + (rule == TallyRule.SUM
                            ? ", levels or people, or the rule min."
                            : " or people, or the rule min."));
        }
        int pointsPerColumn = ladder(people, 0).winningScores() * rowWidth();
        if (pointsPerColumn * (quorum.orElse(1) + 1L) > MAX_POINTS) {
            throw new BadInputException("This tally is too large for a quorum of " + quorum.orElse(1) + ": at most "
                    + (MAX_POINTS / pointsPerColumn - 1) + " fits. Use a smaller quorum, fewer "
                    + (rule == TallyRule.ATTENDANCE ? "slots" : "levels, slots") + " or people, or no quorum.");
        }
    }

    Ladder ladder(int answered, int required) {
        return Ladder.after(rule, levels, answered, required);
    }

    int masks() {
        return (slots + SLOTS_PER_MASK - 1) / SLOTS_PER_MASK;
    }

    /** After closing, each score has a row: its gate, then its masks. */
    int rowWidth() {
        return 1 + masks();
    }

    public int finishesNeeded(int answered) {
        return quorum.orElse(answered);
    }

    byte[] digest(byte[] context) {
        return new Hash("tally-terms")
                .add(context)
                .add(rule.name().getBytes(UTF_8))
                .add(levels)
                .add(slots)
                .add(quorum.orElse(0))
                .finish();
    }

    static void requireWithin(int min, int count, int max, String things) {
        if (count < min || count > max) {
            throw new BadInputException("A tally takes " + min + " to " + max + " " + things + ", not " + count + ".");
        }
    }
}
