package org.parley.crypto.spi.curve;

import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.custom.sec.SecP384R1Field;
import org.bouncycastle.math.raw.Nat;

/** The field of P-384 in twelve limbs of 32 bits, with Bouncy Castle's products. Every result is reduced. */
final class P384Field implements Field {
    private static final int LIMBS = 12;
    private static final long WORD = 0xFFFFFFFFL;

    private final long[] prime = fromWords(Nat.fromBigInteger(
            LIMBS * Integer.SIZE,
            CustomNamedCurves.getByName("secp384r1").getCurve().getField().getCharacteristic()));

    @Override
    public int limbs() {
        return LIMBS;
    }

    @Override
    public long[] fromWords(int[] words) {
        long[] a = new long[LIMBS];
        widen(words, a);
        return a;
    }

    @Override
    public int[] toWords(long[] a) {
        int[] words = new int[LIMBS];
        for (int i = 0; i < LIMBS; i++) {
            words[i] = (int) a[i];
        }
        return words;
    }

    @Override
    public void add(long[] a, long[] b, long[] result) {
        long carry = 0;
        for (int i = 0; i < LIMBS; i++) {
            carry += a[i] + b[i] - prime[i];
            result[i] = carry & WORD;
            carry >>= Integer.SIZE;
        }
        addPrimeIfNegative(carry, result);
    }

    @Override
    public void subtract(long[] a, long[] b, long[] result) {
        long carry = 0;
        for (int i = 0; i < LIMBS; i++) {
            carry += a[i] - b[i];
            result[i] = carry & WORD;
            carry >>= Integer.SIZE;
        }
        addPrimeIfNegative(carry, result);
    }

    @Override
    public void multiply(long[] a, long[] b, long[] result) {
        int[] words = toWords(a);
        SecP384R1Field.multiply(words, toWords(b), words);
        widen(words, result);
    }

    @Override
    public void square(long[] a, long[] result) {
        int[] words = toWords(a);
        SecP384R1Field.square(words, words);
        widen(words, result);
    }

    @Override
    public void reduce(long[] a) {}

    private void addPrimeIfNegative(long sign, long[] a) {
        if (sign < 0) {
            long carry = 0;
            for (int i = 0; i < LIMBS; i++) {
                carry += a[i] + prime[i];
                a[i] = carry & WORD;
                carry >>= Integer.SIZE;
            }
        }
    }

    private static void widen(int[] words, long[] result) {
        for (int i = 0; i < LIMBS; i++) {
            result[i] = words[i] & WORD;
        }
    }
}
