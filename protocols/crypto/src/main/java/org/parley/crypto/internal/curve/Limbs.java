package org.parley.crypto.internal.curve;

/**
 * A number modulo secp256k1's prime, 2²⁵⁶ − 2³² − 977, as five signed limbs of 52 bits. Unlike Bouncy Castle's eight
 * words, these use the processor's wide multiplication and leave room to add without carrying: a factor's limbs stay
 * below 2⁵⁵, and so a product's columns below 2⁶².
 */
final class Limbs implements Register {
    private static final int BITS = 52;
    private static final long LIMB = (1L << BITS) - 1;
    private static final int TOP_BITS = 48;
    private static final long TOP = (1L << TOP_BITS) - 1;
    /** Two factors are shifted left by this much between them, so that their product's two longs part at bit 52. */
    private static final int SHIFT = Long.SIZE - BITS;

    private static final int HALF = SHIFT / 2;
    /** 2²⁵⁶ modulo the prime. */
    private static final long EXCESS = (1L << 32) + 977;
    /** 2²⁶⁰ modulo the prime, shifted. */
    private static final long FOLD = EXCESS << 4 << SHIFT;

    private long l0, l1, l2, l3, l4;

    @Override
    public void load(int[] x) {
        l0 = (word(x, 0) | word(x, 1) << 32) & LIMB;
        l1 = (word(x, 1) >>> 20 | word(x, 2) << 12 | word(x, 3) << 44) & LIMB;
        l2 = (word(x, 3) >>> 8 | word(x, 4) << 24) & LIMB;
        l3 = (word(x, 4) >>> 28 | word(x, 5) << 4 | word(x, 6) << 36) & LIMB;
        l4 = word(x, 6) >>> 16 | word(x, 7) << 16;
    }

    @Override
    public int[] words() {
        do {
            carry(l0 + (l4 >> TOP_BITS) * EXCESS, l1, l2, l3, l4 & TOP);
        } while (l4 >> TOP_BITS != 0);
        if (l4 == TOP && (l1 & l2 & l3) == LIMB && l0 + EXCESS > LIMB) {
            // From the prime up to 2²⁵⁶.
            carry((l0 + EXCESS) & LIMB, 0, 0, 0, 0);
        }
        return new int[] {
            (int) l0, (int) (l0 >>> 32 | l1 << 20), (int) (l1 >>> 12), (int) (l1 >>> 44 | l2 << 8),
            (int) (l2 >>> 24 | l3 << 28), (int) (l3 >>> 4), (int) (l3 >>> 36 | l4 << 16), (int) (l4 >>> 16)
        };
    }

    @Override
    public void setSum(Register left, Register right) {
        Limbs a = (Limbs) left;
        Limbs b = (Limbs) right;
        l0 = a.l0 + b.l0;
        l1 = a.l1 + b.l1;
        l2 = a.l2 + b.l2;
        l3 = a.l3 + b.l3;
        l4 = a.l4 + b.l4;
    }

    @Override
    public void setDifference(Register left, Register right) {
        Limbs a = (Limbs) left;
        Limbs b = (Limbs) right;
        l0 = a.l0 - b.l0;
        l1 = a.l1 - b.l1;
        l2 = a.l2 - b.l2;
        l3 = a.l3 - b.l3;
        l4 = a.l4 - b.l4;
    }

    @Override
    public void setProduct(Register left, Register right) {
        Limbs a = (Limbs) left;
        Limbs b = (Limbs) right;
        long a0 = a.l0 << HALF, a1 = a.l1 << HALF, a2 = a.l2 << HALF, a3 = a.l3 << HALF, a4 = a.l4 << HALF;
        long b0 = b.l0 << HALF, b1 = b.l1 << HALF, b2 = b.l2 << HALF, b3 = b.l3 << HALF, b4 = b.l4 << HALF;
        // Karatsuba: aᵢ·bⱼ + aⱼ·bᵢ = aᵢ·bᵢ + aⱼ·bⱼ + (aᵢ − aⱼ)·(bⱼ − bᵢ), so 15 products do for 25. Each aᵢ·bᵢ
        // enters five columns in a row, which running sums supply first.
        long c0 = low(a0, b0);
        long c1 = c0 + high(a0, b0) + low(a1, b1);
        long c2 = c1 + high(a1, b1) + low(a2, b2);
        long c3 = c2 + high(a2, b2) + low(a3, b3);
        long c4 = c3 + high(a3, b3) + low(a4, b4);
        long all = c4 + high(a4, b4);
        long c5 = all - c0, c6 = all - c1, c7 = all - c2, c8 = all - c3, c9 = all - c4;
        c1 += low(a0 - a1, b1 - b0);
        c2 += high(a0 - a1, b1 - b0) + low(a0 - a2, b2 - b0);
        c3 += high(a0 - a2, b2 - b0) + low(a0 - a3, b3 - b0) + low(a1 - a2, b2 - b1);
        c4 += high(a1 - a2, b2 - b1) + high(a0 - a3, b3 - b0) + low(a0 - a4, b4 - b0) + low(a1 - a3, b3 - b1);
        c5 += high(a1 - a3, b3 - b1) + high(a0 - a4, b4 - b0) + low(a1 - a4, b4 - b1) + low(a2 - a3, b3 - b2);
        c6 += high(a2 - a3, b3 - b2) + high(a1 - a4, b4 - b1) + low(a2 - a4, b4 - b2);
        c7 += high(a2 - a4, b4 - b2) + low(a3 - a4, b4 - b3);
        c8 += high(a3 - a4, b4 - b3);
        reduce(c0, c1, c2, c3, c4, c5, c6, c7, c8, c9);
    }

    @Override
    public void setSquare(Register factor) {
        Limbs a = (Limbs) factor;
        long a0 = a.l0 << HALF, a1 = a.l1 << HALF, a2 = a.l2 << HALF, a3 = a.l3 << HALF, a4 = a.l4 << HALF;
        long c0 = low(a0, a0);
        long c1 = high(a0, a0) + 2 * low(a0, a1);
        long c2 = 2 * (high(a0, a1) + low(a0, a2)) + low(a1, a1);
        long c3 = high(a1, a1) + 2 * (high(a0, a2) + low(a0, a3) + low(a1, a2));
        long c4 = 2 * (high(a0, a3) + high(a1, a2) + low(a0, a4) + low(a1, a3)) + low(a2, a2);
        long c5 = high(a2, a2) + 2 * (high(a0, a4) + high(a1, a3) + low(a1, a4) + low(a2, a3));
        long c6 = 2 * (high(a1, a4) + high(a2, a3) + low(a2, a4)) + low(a3, a3);
        long c7 = high(a3, a3) + 2 * (high(a2, a4) + low(a3, a4));
        long c8 = 2 * high(a3, a4) + low(a4, a4);
        reduce(c0, c1, c2, c3, c4, c5, c6, c7, c8, high(a4, a4));
    }

    /** Sets this to Σ cᵢ·2^(52i), with what lies above 2²⁵⁶ folded down twice. */
    private void reduce(long c0, long c1, long c2, long c3, long c4, long c5, long c6, long c7, long c8, long c9) {
        long top = c4 + high(c8, FOLD) + low(c9, FOLD);
        long above = (top >> TOP_BITS) + (high(c9, FOLD) << 4);
        carry(
                c0 + low(c5, FOLD) + low(above, EXCESS << SHIFT),
                c1 + high(c5, FOLD) + low(c6, FOLD) + high(above, EXCESS << SHIFT),
                c2 + high(c6, FOLD) + low(c7, FOLD),
                c3 + high(c7, FOLD) + low(c8, FOLD),
                top & TOP);
    }

    private void carry(long c0, long c1, long c2, long c3, long c4) {
        long d1 = c1 + (c0 >> BITS);
        long d2 = c2 + (d1 >> BITS);
        long d3 = c3 + (d2 >> BITS);
        l0 = c0 & LIMB;
        l1 = d1 & LIMB;
        l2 = d2 & LIMB;
        l3 = d3 & LIMB;
        l4 = c4 + (d3 >> BITS);
    }

    private static long low(long a, long b) {
        return (a * b) >>> SHIFT;
    }

    private static long high(long a, long b) {
        return Math.multiplyHigh(a, b);
    }

    private static long word(int[] x, int index) {
        return x[index] & 0xFFFFFFFFL;
    }
}
