package org.parley.arithmetic;

import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.arithmetic.internal.orlandi.OrlandiEngine;
import org.parley.crypto.spi.paillier.KeyFormats;

/**
 * The settings of Orlandi's protocol, which computes modulo a 256-bit prime among any number of parties.
 *
 * <p>Even if all other parties cheat together, an honest one gets the right result or a {@link ProtocolFault}, and its
 * inputs stay hidden but for what is opened. Cheaters can choose any inputs, and can stop the run once they have seen a
 * result.
 */
public final class Orlandi {
    private static final int MAX_SECURITY = 128;

    private final int security;
    private final int keyBits;

    private Orlandi(int security, int keyBits) {
        this.security = security;
        this.keyBits = keyBits;
    }

    /** 40 bits of statistical security, and 2048-bit keys. */
    public static Orlandi standard() {
        return new Orlandi(40, 2048);
    }

    /**
     * The same, but a cheater learns about a factor unnoticed with a chance of at most 2^−bits for each batch of triples.
     * Below 40 this only deters cheating. Results are right at any level.
     */
    public Orlandi withSecurity(int bits) {
        if (bits < 1 || bits > MAX_SECURITY) {
            throw new IllegalArgumentException("Security takes 1 to " + MAX_SECURITY + " bits, not " + bits + ".");
        }
        return new Orlandi(bits, keyBits);
    }

    /** The same with Paillier keys of 2048 to 8192 bits. */
    public Orlandi withKeyBits(int keyBits) {
        return new Orlandi(security, KeyFormats.checkSize(keyBits));
    }

    /** Starts an engine whose steps are named {@code name/…}. Each engine of a run needs its own name. */
    public Arithmetic start(Party party, String name) {
        return new OrlandiEngine(party, name, security, keyBits);
    }
}
