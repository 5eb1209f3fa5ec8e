package org.parley.garbled.internal;

import java.math.BigInteger;
import java.util.function.IntPredicate;

/** Numbers as rows of bits. */
public final class Bits {
    private Bits() {}

    /** Refuses a number that is not one of 0 to 2^bits − 1, without quoting it. */
    public static void requireFit(BigInteger value, int bits) {
        if (value.signum() < 0 || value.bitLength() > bits) {
            throw new IllegalArgumentException("A value is negative or has more than " + bits + " bits.");
        }
    }

    public static int bytes(int bits) {
        return (bits + Byte.SIZE - 1) / Byte.SIZE;
    }

    /** The bits as a big-endian number of fixed length. */
    public static byte[] pack(int count, IntPredicate bit) {
        byte[] packed = new byte[bytes(count)];
        for (int i = 0; i < count; i++) {
            packed[packed.length - 1 - i / Byte.SIZE] |= (byte) ((bit.test(i) ? 1 : 0) << (i % Byte.SIZE));
        }
        return packed;
    }
}
