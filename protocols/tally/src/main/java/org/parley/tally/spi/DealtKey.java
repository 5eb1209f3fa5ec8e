package org.parley.tally.spi;

import org.parley.tally.internal.QuorumMember;

/**
 * The public part of a key that was dealt to {@code holders} people, any {@code quorum} of whom can finish.
 *
 * @param roster the root of the dealer's hash tree over the holders' public keys
 */
@SuppressWarnings("ArrayRecordComponent")
public record DealtKey(int quorum, int holders, byte[] key, byte[] roster) {
    /** What any one share of an {@code elgamal} key of 256 bits says of the key. */
    public static DealtKey of(byte[] keyShare) {
        return QuorumMember.dealtKey(keyShare);
    }
}
