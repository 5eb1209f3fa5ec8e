package org.parley.crypto.spi.paillier;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import org.parley.crypto.spi.Randomness;
import org.parley.crypto.spi.modular.Comb;
import org.parley.crypto.spi.modular.Units;

/** Encryption as the threshold and the single-key scheme share it: (1 + mN) · h^r mod N², with a table for h. */
final class Encrypter {
    private final BigInteger n;
    private final Units group;
    private final Comb h;
    private final int exponentBits;

    /** {@code h} is an N-th power, and r has {@code exponentBits} bits. */
    Encrypter(BigInteger n, Units group, BigInteger h, int exponentBits, int combs) {
        this.n = n;
        this.group = group;
        this.h = new Comb(group, h, exponentBits, combs);
        this.exponentBits = exponentBits;
    }

    /** g^m, which for g = N + 1 takes one product. */
    static BigInteger embed(BigInteger plaintext, BigInteger n) {
        return plaintext.mod(n).multiply(n).add(ONE);
    }

    BigInteger base() {
        return h.base();
    }

    BigInteger noise(BigInteger exponent) {
        return h.pow(exponent);
    }

    BigInteger freshNoise() {
        return noise(Randomness.bits(exponentBits));
    }

    BigInteger encrypt(BigInteger plaintext, BigInteger noise) {
        return group.times(embed(plaintext, n), noise);
    }
}
