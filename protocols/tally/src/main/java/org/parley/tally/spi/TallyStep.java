package org.parley.tally.spi;

/**
 * A computed step, ready to be appended.
 *
 * @param note for its sender alone. Of an answer or a change, it is what changes, withdraws or repeats that answer, and
 *     holds the ranks. Of a finish, it is the hash of the chain that was verified. Of a withdrawal, it is empty.
 */
@SuppressWarnings("ArrayRecordComponent")
public record TallyStep(TallyAction action, byte[] body, byte[] note) {
    @Override
    public String toString() {
        return "TallyStep[redacted]";
    }
}
