package org.parley.crypto.spi.curve;

import java.util.Arrays;

/**
 * The field of 2^256 − 2^32 − 977 in five signed limbs of 52 bits. The spare bits of each word take the carries, which
 * Java cannot read from the processor, so sums need none. Android's D8 supplies {@link Math#multiplyHigh} where it is missing.
 */
final class Secp256k1Field implements Field {
    private static final int BITS = 52;
    private static final int TOP_BITS = 48;
    private static final long MASK = (1L << BITS) - 1;
    private static final long TOP_MASK = (1L << TOP_BITS) - 1;
    private static final long WORD = 0xFFFFFFFFL;

    /** With both factors shifted this far, the upper word of their product is what lies above its lowest 52 bits. */
    private static final int SCALE = (Long.SIZE - BITS) / 2;

    /** 2^256 modulo the prime. */
    private static final long WRAP = 0x1000003D1L;

    /** 2^256 and 2^260 modulo the prime, shifted for both factors. */
    private static final long WRAP_256 = WRAP << (2 * SCALE);

    private static final long WRAP_260 = WRAP_256 << (BITS - TOP_BITS);

    @Override
    public int limbs() {
        return 5;
    }

    @Override
    public long[] fromWords(int[] words) {
        long w0 = (words[0] & WORD) | (long) words[1] << 32;
        long w1 = (words[2] & WORD) | (long) words[3] << 32;
        long w2 = (words[4] & WORD) | (long) words[5] << 32;
        long w3 = (words[6] & WORD) | (long) words[7] << 32;
        return new long[] {
            w0 & MASK,
            (w0 >>> 52 | w1 << 12) & MASK,
            (w1 >>> 40 | w2 << 24) & MASK,
            (w2 >>> 28 | w3 << 36) & MASK,
            w3 >>> 16
        };
    }

    @Override
    public int[] toWords(long[] a) {
        long w0 = a[0] | a[1] << 52;
        long w1 = a[1] >>> 12 | a[2] << 40;
        long w2 = a[2] >>> 24 | a[3] << 28;
        long w3 = a[3] >>> 36 | a[4] << 16;
        return new int[] {
            (int) w0,
            (int) (w0 >>> 32),
            (int) w1,
            (int) (w1 >>> 32),
            (int) w2,
            (int) (w2 >>> 32),
            (int) w3,
            (int) (w3 >>> 32)
        };
    }

    @Override
    public void add(long[] a, long[] b, long[] result) {
        result[0] = a[0] + b[0];
        result[1] = a[1] + b[1];
        result[2] = a[2] + b[2];
        result[3] = a[3] + b[3];
        result[4] = a[4] + b[4];
    }

    @Override
    public void subtract(long[] a, long[] b, long[] result) {
        result[0] = a[0] - b[0];
        result[1] = a[1] - b[1];
        result[2] = a[2] - b[2];
        result[3] = a[3] - b[3];
        result[4] = a[4] - b[4];
    }

    /**
     * Limbs are below 2^55 in magnitude, so each column c is below 2^61. It takes 15 products rather than 25, since aᵢ·bⱼ + aⱼ·bᵢ =
     * aᵢ·bᵢ + aⱼ·bⱼ + (aᵢ − aⱼ)·(bⱼ − bᵢ).
     */
    @Override
    public void multiply(long[] a, long[] b, long[] result) {
        long a0 = a[0] << SCALE;
        long a1 = a[1] << SCALE;
        long a2 = a[2] << SCALE;
        long a3 = a[3] << SCALE;
        long a4 = a[4] << SCALE;
        long b0 = b[0] << SCALE;
        long b1 = b[1] << SCALE;
        long b2 = b[2] << SCALE;
        long b3 = b[3] << SCALE;
        long b4 = b[4] << SCALE;
        long low0 = low(a0, b0);
        long high0 = high(a0, b0);
        long low1 = low(a1, b1);
        long high1 = high(a1, b1);
        long low2 = low(a2, b2);
        long high2 = high(a2, b2);
        long low3 = low(a3, b3);
        long high3 = high(a3, b3);
        long low4 = low(a4, b4);
        long high4 = high(a4, b4);
        long c0 = low0;
        long c1 = low0 + low1 + low(a0 - a1, b1 - b0) + high0;
        long c2 = low0 + low1 + low2 + low(a0 - a2, b2 - b0) + high0 + high1 + high(a0 - a1, b1 - b0);
        long c3 = low0
                + low1
                + low2
                + low3
                + low(a0 - a3, b3 - b0)
                + low(a1 - a2, b2 - b1)
                + high0
                + high1
                + high2
                + high(a0 - a2, b2 - b0);
        long c4 = low0
                + low1
                + low2
                + low3
                + low4
                + low(a0 - a4, b4 - b0)
                + low(a1 - a3, b3 - b1)
                + high0
                + high1
                + high2
                + high3
                + high(a0 - a3, b3 - b0)
                + high(a1 - a2, b2 - b1);
        long c5 = low1
                + low2
                + low3
                + low4
                + low(a1 - a4, b4 - b1)
                + low(a2 - a3, b3 - b2)
                + high0
                + high1
                + high2
                + high3
                + high4
                + high(a0 - a4, b4 - b0)
                + high(a1 - a3, b3 - b1);
        long c6 = low2
                + low3
                + low4
                + low(a2 - a4, b4 - b2)
                + high1
                + high2
                + high3
                + high4
                + high(a1 - a4, b4 - b1)
                + high(a2 - a3, b3 - b2);
        long c7 = low3 + low4 + low(a3 - a4, b4 - b3) + high2 + high3 + high4 + high(a2 - a4, b4 - b2);
        long c8 = low4 + high3 + high4 + high(a3 - a4, b4 - b3);
        long c9 = high4;
        fold(
                c0 + low(c5, WRAP_260),
                c1 + low(c6, WRAP_260) + high(c5, WRAP_260),
                c2 + low(c7, WRAP_260) + high(c6, WRAP_260),
                c3 + low(c8, WRAP_260) + high(c7, WRAP_260),
                c4 + low(c9, WRAP_260) + high(c8, WRAP_260),
                high(c9, WRAP_260),
                result);
    }

    @Override
    public void square(long[] a, long[] result) {
        long a0 = a[0] << SCALE;
        long a1 = a[1] << SCALE;
        long a2 = a[2] << SCALE;
        long a3 = a[3] << SCALE;
        long a4 = a[4] << SCALE;
        long twice0 = 2 * a0;
        long twice1 = 2 * a1;
        long twice2 = 2 * a2;
        long twice3 = 2 * a3;
        long c0 = low(a0, a0);
        long c1 = low(twice0, a1) + high(a0, a0);
        long c2 = low(twice0, a2) + low(a1, a1) + high(twice0, a1);
        long c3 = low(twice0, a3) + low(twice1, a2) + high(twice0, a2) + high(a1, a1);
        long c4 = low(twice0, a4) + low(twice1, a3) + low(a2, a2) + high(twice0, a3) + high(twice1, a2);
        long c5 = low(twice1, a4) + low(twice2, a3) + high(twice0, a4) + high(twice1, a3) + high(a2, a2);
        long c6 = low(twice2, a4) + low(a3, a3) + high(twice1, a4) + high(twice2, a3);
        long c7 = low(twice3, a4) + high(twice2, a4) + high(a3, a3);
        long c8 = low(a4, a4) + high(twice3, a4);
        long c9 = high(a4, a4);
        fold(
                c0 + low(c5, WRAP_260),
                c1 + low(c6, WRAP_260) + high(c5, WRAP_260),
                c2 + low(c7, WRAP_260) + high(c6, WRAP_260),
                c3 + low(c8, WRAP_260) + high(c7, WRAP_260),
                c4 + low(c9, WRAP_260) + high(c8, WRAP_260),
                high(c9, WRAP_260),
                result);
    }

    @Override
    public void reduce(long[] a) {
        long a0 = a[0];
        long a1 = a[1];
        long a2 = a[2];
        long a3 = a[3];
        long a4 = a[4];
        a0 += (a4 >> TOP_BITS) * WRAP;
        a1 += a0 >> BITS;
        a2 += a1 >> BITS;
        a3 += a2 >> BITS;
        a4 = (a4 & TOP_MASK) + (a3 >> BITS);
        a[0] = a0 & MASK;
        a[1] = a1 & MASK;
        a[2] = a2 & MASK;
        a[3] = a3 & MASK;
        a[4] = a4;
        if (a4 < 0 || a4 >= TOP_MASK) {
            reduceNearPrime(a);
        }
    }

    /** The rare end of {@link #reduce}, for a number that is negative, or near or above 2^256. */
    private void reduceNearPrime(long[] a) {
        if (a[4] != TOP_MASK) {
            reduce(a);
        } else if ((a[1] & a[2] & a[3]) == MASK && a[0] + WRAP > MASK) {
            a[0] = (a[0] + WRAP) & MASK;
            Arrays.fill(a, 1, a.length, 0);
        }
    }

    /** Wraps what six columns hold above 2^256, and carries once, which leaves each limb within 2^10 of its range. */
    private static void fold(long c0, long c1, long c2, long c3, long c4, long c5, long[] result) {
        long above = (c4 >> TOP_BITS) + (c5 << (BITS - TOP_BITS));
        long d0 = c0 + low(above, WRAP_256);
        long d1 = c1 + high(above, WRAP_256);
        result[0] = d0 & MASK;
        result[1] = (d1 & MASK) + (d0 >> BITS);
        result[2] = (c2 & MASK) + (d1 >> BITS);
        result[3] = (c3 & MASK) + (c2 >> BITS);
        result[4] = (c4 & TOP_MASK) + (c3 >> BITS);
    }

    private static long low(long a, long b) {
        return (a * b) >>> (2 * SCALE);
    }

    private static long high(long a, long b) {
        return Math.multiplyHigh(a, b);
    }
}
