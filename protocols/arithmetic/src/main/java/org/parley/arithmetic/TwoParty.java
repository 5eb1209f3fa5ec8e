package org.parley.arithmetic;

import java.util.List;
import org.parley.api.Party;
import org.parley.arithmetic.internal.twoparty.TwoPartyEngine;
import org.parley.crypto.spi.paillier.KeyFormats;

/**
 * The settings of the two-party suite, which computes modulo 2^32 or 2^64.
 *
 * <p>Two parties hold additive shares, and any party may give inputs or get results. Nobody learns more than what is
 * opened, as long as all follow the protocol and the two computing parties do not collude. A cheater goes unnoticed.
 */
public final class TwoParty {
    private final int bits;
    private final int first;
    private final int second;
    private final int keyBits;

    private TwoParty(int bits, int first, int second, int keyBits) {
        this.bits = bits;
        this.first = first;
        this.second = second;
        this.keyBits = keyBits;
    }

    /** Numbers of 32 or 64 bits, computed by parties 1 and 2 with 2048-bit keys. */
    public static TwoParty ofBits(int bits) {
        if (bits != Integer.SIZE && bits != Long.SIZE) {
            throw new IllegalArgumentException("Numbers take 32 or 64 bits, not " + bits + ".");
        }
        return new TwoParty(bits, 1, 2, 2048);
    }

    /** The same with other computing parties. */
    public TwoParty computedBy(int first, int second) {
        if (first == second) {
            throw new IllegalArgumentException("The two computing parties must differ.");
        }
        return new TwoParty(bits, first, second, keyBits);
    }

    /** The same with Paillier keys of 2048 to 8192 bits. */
    public TwoParty withKeyBits(int keyBits) {
        return new TwoParty(bits, first, second, KeyFormats.checkSize(keyBits));
    }

    /** Starts an engine whose steps are named {@code name/…}. Each engine of a run needs its own name. */
    public TwoPartyArithmetic start(Party party, String name) {
        return new TwoPartyEngine(party, name, bits, List.of(first, second), keyBits);
    }
}
