package org.parley.l1.internal.library;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import org.parley.crypto.spi.modular.Backends;
import org.parley.l1.Library;
import org.parley.l1.internal.runtime.Context;

/** Arithmetic beyond the operators, and randomness. */
public final class Numbers implements Library {
    public static BigInteger rand(Context me, BigInteger bound) {
        return me.random(bound);
    }

    public static int rand(Context me, int bound) {
        return me.random(BigInteger.valueOf(bound)).intValue();
    }

    public static BigInteger pow(BigInteger base, int exponent) {
        Basics.require(exponent >= 0, "the exponent is negative");
        return base.pow(exponent);
    }

    /** From 0 to modulus − 1, unlike {@code %}. */
    public static BigInteger mod(BigInteger value, BigInteger modulus) {
        Basics.require(modulus.signum() > 0, "the modulus is not positive");
        return value.mod(modulus);
    }

    public static BigInteger inv(BigInteger value, BigInteger modulus) {
        BigInteger reduced = mod(value, modulus);
        return suitsBackend(modulus) ? Backends.best().invert(reduced, modulus) : reduced.modInverse(modulus);
    }

    public static BigInteger modPow(Context me, BigInteger base, BigInteger exponent, BigInteger modulus) {
        return me.concurrently(() -> {
            BigInteger reduced = exponent.signum() < 0 ? inv(base, modulus) : mod(base, modulus);
            return suitsBackend(modulus)
                    ? Backends.best().pow(reduced, exponent.abs(), modulus)
                    : reduced.modPow(exponent.abs(), modulus);
        });
    }

    /** The residue that is nearest to 0, so that the upper half stands for the negative numbers. */
    public static BigInteger zToI(BigInteger value, BigInteger modulus) {
        BigInteger reduced = mod(value, modulus);
        return reduced.shiftLeft(1).compareTo(modulus) >= 0 ? reduced.subtract(modulus) : reduced;
    }

    public static int bitLength(BigInteger value) {
        return value.bitLength();
    }

    public static BigInteger nextPrime(BigInteger value) {
        return value.max(ONE).nextProbablePrime();
    }

    private static boolean suitsBackend(BigInteger modulus) {
        return modulus.testBit(0) && modulus.bitLength() > Long.SIZE;
    }
}
