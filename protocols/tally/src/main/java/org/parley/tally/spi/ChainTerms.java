package org.parley.tally.spi;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.parley.tally.internal.ChainLimits;

/**
 * What is public and fixed in one tally.
 *
 * @param levels the best rank; 2 under {@link TallyRule#AVAILABILITY}, where 2 is yes and 1 is if need be
 * @param slots the caller's numbers for the slots at the start, by which removals, closings and results name them
 * @param dealtKey the key of a quorum; without one, keyholders add layers
 * @param context makes proofs valid for one meeting, its terms and slots, and one epoch alone
 */
@SuppressWarnings("ArrayRecordComponent")
public record ChainTerms(TallyRule rule, int levels, List<Integer> slots, Optional<DealtKey> dealtKey, byte[] context) {
    public ChainTerms {
        slots = List.copyOf(slots);
        context = context.clone();
        ChainLimits.checkTerms(rule, levels, slots.size());
        if (new HashSet<>(slots).size() != slots.size()) {
            throw new IllegalArgumentException("Each slot needs a number of its own.");
        }
    }
}
