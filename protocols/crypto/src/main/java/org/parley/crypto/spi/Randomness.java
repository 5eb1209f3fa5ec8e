package org.parley.crypto.spi;

import java.math.BigInteger;
import java.security.SecureRandom;

/** Uniform secret numbers. */
public final class Randomness {
    private static final SecureRandom SOURCE = new SecureRandom();

    private Randomness() {}

    /** From 0 to 2^bits − 1. */
    public static BigInteger bits(int bits) {
        return new BigInteger(bits, SOURCE);
    }

    /** From 1 to bound − 1. */
    public static BigInteger nonZeroBelow(BigInteger bound) {
        while (true) {
            BigInteger candidate = bits(bound.bitLength());
            if (candidate.signum() > 0 && candidate.compareTo(bound) < 0) {
                return candidate;
            }
        }
    }
}
