package org.parley.crypto.spi;

import java.math.BigInteger;
import org.bouncycastle.math.raw.Nat;

/** A scalar as a sparse sum of odd digits, Σ value(i) · 2^position(i), with ascending positions. */
public final class Digits {
    private final int[] positions;
    private final int[] values;
    private int count;

    private Digits(BigInteger scalar, int width, boolean signed) {
        int bits = scalar.abs().bitLength();
        int[] words = Nat.fromBigInteger(bits + 2 * Integer.SIZE, scalar.abs());
        positions = new int[bits / width + 2];
        values = new int[positions.length];
        int carry = 0;
        int position = 0;
        while (position < bits || carry != 0) {
            int digit = window(words, position, width) + carry;
            if (digit % 2 == 0) {
                position++;
                continue;
            }
            carry = signed ? digit >> (width - 1) : 0;
            positions[count] = position;
            values[count++] = scalar.signum() * (digit - (carry << width));
            position += width;
        }
    }

    /** The non-adjacent form: digits are below 2^(width − 1) in magnitude. */
    public static Digits signed(BigInteger scalar, int width) {
        return new Digits(scalar, width, true);
    }

    /** Sliding windows: digits have the scalar's sign and are below 2^width in magnitude. */
    public static Digits unsigned(BigInteger scalar, int width) {
        return new Digits(scalar, width, false);
    }

    /** The {@code width} bits from {@code position} on, of little-endian words that go on for one word more. */
    public static int window(int[] words, int position, int width) {
        int word = position / Integer.SIZE;
        long pair = Integer.toUnsignedLong(words[word]) | (long) words[word + 1] << Integer.SIZE;
        return (int) (pair >>> (position % Integer.SIZE)) & ((1 << width) - 1);
    }

    /** The unsigned width at which tables for {@code bases} elements and {@code bits} bits of scalars cost least. */
    public static int bestWidth(int bases, long bits, int bitsSavedBySigns) {
        int best = 1;
        for (int width = 2; width <= 8; width++) {
            if (cost(bases, bits, width, bitsSavedBySigns) < cost(bases, bits, best, bitsSavedBySigns)) {
                best = width;
            }
        }
        return best;
    }

    private static long cost(int bases, long bits, int width, int bitsSavedBySigns) {
        return (width == 1 ? 0 : (long) bases << (width - 1)) + bits / (width + 1 + bitsSavedBySigns);
    }

    public int count() {
        return count;
    }

    public int position(int index) {
        return positions[index];
    }

    public int value(int index) {
        return values[index];
    }
}
