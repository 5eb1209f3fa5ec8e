package org.parley.tally.spi;

import java.util.function.Supplier;

/**
 * One step in a chain.
 *
 * @param sender the same bytes in all of one person's links
 * @param id commits to the signed entry, and so to its body
 * @param body is asked only when needed, perhaps again, and on the caller's thread. What it throws is passed on, and blames
 *     nobody.
 */
@SuppressWarnings("ArrayRecordComponent")
public record TallyLink(TallyAction action, byte[] sender, byte[] id, Supplier<byte[]> body) {
    /** A removal or a closing. */
    public static TallyLink withoutBody(TallyAction action, byte[] sender, byte[] id) {
        return new TallyLink(action, sender, id, () -> new byte[0]);
    }
}
