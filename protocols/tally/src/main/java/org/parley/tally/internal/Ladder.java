package org.parley.tally.internal;

import org.parley.tally.spi.TallyRule;

/**
 * The scores that a slot can have after some answers. A state holds one ciphertext for each such rung: 1 if the slot's
 * score reaches it and 0 if not, so all 0 once the slot is ruled out.
 */
record Ladder(TallyRule rule, int lowest, int highest) {
    /** What {@link #source} gives for a rung that the slot does not reach, whatever its score was. */
    static final int NONE = -1;

    static Ladder after(TallyRule rule, int levels, int answered, int required) {
        return switch (rule) {
            case MIN -> new Ladder(rule, 1, levels);
            case SUM -> new Ladder(rule, required, answered * levels);
            case ATTENDANCE, AVAILABILITY -> new Ladder(rule, required, answered);
        };
    }

    int rungs() {
        return highest - lowest + 1;
    }

    /** How many scores can win: all but 0, at which nobody comes. */
    int winningScores() {
        return highest - Math.max(1, lowest) + 1;
    }

    /** The index of the rung that a slot must have reached for one more answer to bring it to {@code score} or above. */
    int source(int score, int rank, boolean required) {
        int needed = switch (rule) {
            case MIN -> score <= rank ? score : highest + 1;
            case SUM -> score - rank;
            case ATTENDANCE, AVAILABILITY -> score - Math.min(rank, 1);
        };
        return (rank == 0 && required) || needed > highest ? NONE : Math.max(needed, lowest) - lowest;
    }
}
