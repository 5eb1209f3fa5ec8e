package org.parley.tally.internal;

import java.util.OptionalInt;
import java.util.OptionalLong;
import org.parley.api.BadInputException;
import org.parley.tally.spi.TallyRule;

/** The sizes of a chain's bodies, which follow from public facts alone, and how large they may grow. */
public final class ChainLimits {
    /** Of all first answers and one closing's finishes, which every keyholder downloads and verifies. */
    static final long MAX_BYTES = 500_000_000;
    /** Of all changes, withdrawals and answers after a withdrawal. */
    static final long MAX_CHANGE_BYTES = 250_000_000;
    /** In one state, so that the few which are decoded at once fit a small heap. */
    static final int MAX_POINTS = 100_000;

    static final int MAX_CHANGES = 5;
    static final int MAX_FALLBACKS = 3;

    private final int quorum;
    private final int holders;

    /** Both are 0 without a dealt key. */
    ChainLimits(int quorum, int holders) {
        this.quorum = quorum;
        this.holders = holders;
    }

    public static void checkTerms(TallyRule rule, int levels, int slots) {
        TallyTerms.requireWithin(1, levels, TallyTerms.MAX_LEVELS, "levels");
        TallyTerms.requireWithin(1, slots, TallyTerms.MAX_SLOTS, "slots");
        if (rule == TallyRule.AVAILABILITY && levels != 2) {
            throw new BadInputException(
                    "The rule availability has 2 levels, not " + levels + ": 2 is yes, 1 is if need be, and 0 is no.");
        }
    }

    /** The bytes of a tally in which everyone is optional, which is the largest. */
    public static long check(TallyRule rule, int levels, int slots, int people, int keyholders, OptionalInt quorum) {
        checkTerms(rule, levels, slots);
        TallyTerms.requireWithin(1, people, TallyTerms.MAX_PEOPLE, "people");
        if (quorum.orElse(2) < 2) {
            throw new BadInputException("A quorum must be at least 2, or one person could read all answers.");
        } else if (quorum.orElse(0) > people) {
            throw new BadInputException(
                    "A quorum of " + quorum.getAsInt() + " is more than the " + people + " people.");
        }
        ChainLimits limits = new ChainLimits(quorum.orElse(0), quorum.isPresent() ? people : 0);
        ScoreLadder start = ScoreLadder.start(rule, levels);
        int layers = quorum.isPresent() ? 0 : keyholders;
        int fitting = slots;
        while (fitting > 0 && !limits.total(start, fitting, people, layers).isPresent()) {
            fitting--;
        }
        if (fitting < slots) {
            throw new BadInputException("This tally is too large: with " + people + " people, "
                    + (fitting == 0 ? "not one slot fits" : "at most " + fitting + " slots fit, not " + slots)
                    + ". Use fewer "
                    + (rule == TallyRule.SUM || rule == TallyRule.MIN ? "slots, levels or people" : "slots or people")
                    + (quorum.isPresent()
                            ? ", or a smaller quorum or none."
                            : layers > 3 ? ", or fewer keyholders." : "."));
        }
        return limits.total(start, slots, people, layers).getAsLong();
    }

    /** Whether a chain whose first answers took {@code answerBytes} has a state that fits, and can still be finished. */
    boolean fits(long answerBytes, ScoreLadder ladder, int slots, int layers) {
        return slots * (2L * ladder.rungs() + 3L * ladder.options()) <= MAX_POINTS
                && (2L + quorum) * ladder.winningRungs() * ClosedSheet.width(slots) <= MAX_POINTS
                && answerBytes + closingBytes(ladder, slots, layers) <= MAX_BYTES;
    }

    /** What each body starts with: its version and the layers. */
    static long headBytes(int layers) {
        return 1 + (long) layers * LayerKey.BYTES;
    }

    static long answerBytes(ScoreLadder after, int slots, boolean addsLayer) {
        return (long) slots * (after.options() - 1) * Points.BYTES + shiftBytes(after, slots, addsLayer);
    }

    /** A state and its proof, which is all of a withdrawal. */
    static long shiftBytes(ScoreLadder after, int slots, boolean addsLayer) {
        return 2L * slots * after.rungs() * Points.BYTES + ShiftClaim.proofBytes(slots, after.options(), addsLayer);
    }

    long finishBytes(ScoreLadder ladder, int slots, int layers, int finishedBefore) {
        int shares = quorum == 0 ? 0 : finishedBefore + 1;
        int rows = ladder.winningRungs();
        long cells = (long) rows * ClosedSheet.width(slots);
        return headBytes(layers)
                + (shares == 0 ? 0 : shares * QuorumMember.bytes(holders))
                + (rows + (2 + shares) * cells) * Points.BYTES
                + FinishClaim.proofBytes(rows, cells, 2 + shares);
    }

    /** Finishes grow evenly, so their mean is that of the first and the last. */
    private long closingBytes(ScoreLadder ladder, int slots, int layers) {
        int finishes = Math.max(quorum, layers);
        return finishes == 0
                ? 0
                : finishes
                        * (finishBytes(ladder, slots, layers, 0) + finishBytes(ladder, slots, layers, finishes - 1))
                        / 2;
    }

    private OptionalLong total(ScoreLadder start, int slots, int people, int keyholders) {
        ScoreLadder ladder = start;
        long bytes = 0;
        for (int person = 1; person <= people; person++) {
            int layers = Math.min(person, keyholders);
            ladder = ladder.withAnswer(false);
            bytes += headBytes(layers) + answerBytes(ladder, slots, person <= keyholders);
            if (!fits(bytes, ladder, slots, layers)) {
                return OptionalLong.empty();
            }
        }
        return OptionalLong.of(bytes + closingBytes(ladder, slots, Math.min(people, keyholders)));
    }
}
