package org.parley.tally.spi;

import java.util.Optional;
import java.util.Set;

/** What a step does, as far as its signed header tells everyone. */
public sealed interface TallyAction {
    /**
     * The answer of someone who has none standing.
     *
     * @param required whether their rank 0 rules a slot out
     * @param layerHash {@link ProvenTally#layerHash} of the layer that makes them a keyholder, if they add one
     */
    record AddAnswer(boolean required, Optional<byte[]> layerHash) implements TallyAction {}

    /** An optional person replaces their answer. */
    record ChangeAnswer() implements TallyAction {}

    /** An optional person takes their answer back. Their layer stays. */
    record WithdrawAnswer() implements TallyAction {}

    /** Drops slots before the closing. It has no body. */
    record RemoveSlots(Set<Integer> slots) implements TallyAction {
        public RemoveSlots {
            slots = Set.copyOf(slots);
        }
    }

    /** Ends the answers, less no slots; or starts a fallback, less exactly all slots that have won. It has no body. */
    record CloseAnswers(Set<Integer> less) implements TallyAction {
        public CloseAnswers {
            less = Set.copyOf(less);
        }
    }

    /** A keyholder's or quorum member's part in opening the latest closing. */
    record FinishClosing() implements TallyAction {}
}
