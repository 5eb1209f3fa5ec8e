package org.parley.crypto.spi.paillier;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.stream.IntStream;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.modular.Backends;

/**
 * Damgård and Jurik's generalisation of Paillier: (1 + N)^m · r^(N^s) mod N^(s+1) encrypts m modulo N^s. It uses
 * Paillier's keys, and is Paillier for s = 1.
 */
public final class DamgardJurik {
    private static final int MAX_DEGREE = 8;

    private final BigInteger n;
    private final int degree;
    private final BigInteger plaintextModulus;
    private final BigInteger ciphertextModulus;

    public DamgardJurik(BigInteger n, int degree) {
        KeyFormats.checkSize(n.bitLength());
        if (degree < 1 || degree > MAX_DEGREE || n.signum() < 0 || !n.testBit(0)) {
            throw new IllegalArgumentException("s must be 1 to " + MAX_DEGREE + ", and N odd.");
        }
        this.n = n;
        this.degree = degree;
        this.plaintextModulus = n.pow(degree);
        this.ciphertextModulus = plaintextModulus.multiply(n);
    }

    public BigInteger plaintextModulus() {
        return plaintextModulus;
    }

    public BigInteger ciphertextModulus() {
        return ciphertextModulus;
    }

    /** (1 + N)^m, by the binomial series, which ends at N^s. */
    public BigInteger embed(BigInteger plaintext) {
        BigInteger m = plaintext.mod(plaintextModulus);
        BigInteger term = ONE;
        BigInteger sum = ONE;
        for (int k = 1; k <= degree; k++) {
            term = term.multiply(n)
                    .multiply(m.subtract(BigInteger.valueOf(k - 1L)))
                    .divide(BigInteger.valueOf(k));
            sum = sum.add(term);
        }
        return sum.mod(ciphertextModulus);
    }

    /** With a uniform r, so that multiplying by the result hides from the key's owner how a ciphertext was computed. */
    public BigInteger encrypt(BigInteger plaintext, Seed seed) {
        BigInteger noise = Backends.best().pow(seed.below(n), plaintextModulus, ciphertextModulus);
        return embed(plaintext).multiply(noise).mod(ciphertextModulus);
    }

    /** With λ = (p − 1)(q − 1), c^λ is (1 + N)^(λm), and the N-adic logarithm turns that power into a product. */
    public BigInteger decrypt(PaillierPrimes key, BigInteger ciphertext) {
        if (degree == 1) {
            return key.decrypt(ciphertext);
        }
        BigInteger lambda = key.p.prime.subtract(ONE).multiply(key.q.prime.subtract(ONE));
        BigInteger power = Backends.best().powSecret(ciphertext.mod(ciphertextModulus), lambda, ciphertextModulus);
        if (ciphertext.signum() <= 0
                || ciphertext.compareTo(ciphertextModulus) >= 0
                || !power.mod(n).equals(ONE)) {
            throw new IllegalArgumentException("The number is no ciphertext under this key.");
        }
        BigInteger unit = logarithm(n.add(ONE)).multiply(lambda).mod(plaintextModulus);
        return logarithm(power)
                .multiply(Backends.best().invert(unit, plaintextModulus))
                .mod(plaintextModulus);
    }

    /** s! · log(1 + x) / N for a multiple x of N, where log(1 + x) = x − x²/2 + x³/3 − …. The factor keeps it whole. */
    private BigInteger logarithm(BigInteger value) {
        long factorial = IntStream.rangeClosed(1, degree).reduce(1, (a, b) -> a * b);
        BigInteger minusX = ONE.subtract(value);
        BigInteger power = ONE;
        BigInteger sum = ZERO;
        for (int k = 1; k <= degree; k++) {
            power = power.multiply(minusX).mod(ciphertextModulus);
            sum = sum.subtract(power.multiply(BigInteger.valueOf(factorial / k)));
        }
        return sum.mod(ciphertextModulus).divide(n);
    }
}
