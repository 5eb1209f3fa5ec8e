package org.parley.crypto.spi.paillier;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import org.parley.crypto.paillier.PaillierPrivateKey;
import org.parley.crypto.spi.Randomness;
import org.parley.crypto.spi.modular.Backends;

/** The two primes. Work is done modulo p² and q², and joined by the Chinese remainder theorem. */
public final class PaillierPrimes implements PaillierPrivateKey {
    private final PaillierModulus key;
    final Factor p;
    final Factor q;

    /** Whether the key outlives a run. It then stays out of the table code, which takes variable time. */
    final boolean longLived;

    private final BigInteger inverseOfQ;
    private final BigInteger inverseOfQSquared;

    PaillierPrimes(PaillierModulus key, List<BigInteger> primes, List<BigInteger> orders, boolean longLived) {
        this.key = key;
        this.p = new Factor(primes.get(0), orders.get(0), key);
        this.q = new Factor(primes.get(1), orders.get(1), key);
        this.longLived = longLived;
        this.inverseOfQ = Backends.best().invert(q.prime.mod(p.prime), p.prime);
        this.inverseOfQSquared = Backends.best().invert(q.square.mod(p.square), p.square);
    }

    /** A key of the main variant. */
    static PaillierPrimes of(BigInteger p, BigInteger q, boolean longLived) {
        return new PaillierPrimes(
                new PaillierModulus(p.multiply(q)),
                List.of(p, q),
                List.of(p.subtract(ONE), q.subtract(ONE)),
                longLived);
    }

    public static PaillierPrimes generate(int keyBits) {
        return of(prime(keyBits - keyBits / 2, ONE), prime(keyBits / 2, ONE), false);
    }

    public static PaillierPrimes generateSubgroup(int keyBits) {
        List<BigInteger> orders = List.of(prime(keyBits / 8, ONE), prime(keyBits / 8, ONE));
        BigInteger p = prime(keyBits - keyBits / 2, orders.get(0));
        BigInteger q = prime(keyBits / 2, orders.get(1));
        BigInteger x = join(ofOrder(orders.get(0), p), p, ofOrder(orders.get(1), q), q, q.modInverse(p));
        return new PaillierPrimes(new PaillierModulus(p.multiply(q), x, true), List.of(p, q), orders, false);
    }

    @Override
    public PaillierModulus publicKey() {
        return key;
    }

    @Override
    public BigInteger encrypt(BigInteger plaintext) {
        return longLived || key.hasPrecomputed()
                ? key.encrypt(plaintext)
                : encrypt(plaintext, Randomness.bits(key.exponentBits()));
    }

    /** The same number as {@link PaillierModulus#encrypt(BigInteger, BigInteger)}. */
    public BigInteger encrypt(BigInteger plaintext, BigInteger exponent) {
        BigInteger embedded = Encrypter.embed(plaintext, key.modulus());
        return join(
                p.encrypt(embedded, exponent), p.square, q.encrypt(embedded, exponent), q.square, inverseOfQSquared);
    }

    @Override
    public BigInteger decrypt(BigInteger ciphertext) {
        key.checked(ciphertext);
        return join(p.decrypt(ciphertext), p.prime, q.decrypt(ciphertext), q.prime, inverseOfQ);
    }

    /** The N-th root modulo N. */
    BigInteger root(BigInteger value) {
        return join(p.root(value), p.prime, q.root(value), q.prime, inverseOfQ);
    }

    @Override
    public byte[] encoded() {
        return KeyFormats.write(this);
    }

    @Override
    public String toString() {
        return "PaillierPrivateKey[redacted]";
    }

    /** The number that is {@code a} modulo {@code m} and {@code b} modulo {@code n}, given 1/n modulo m. */
    private static BigInteger join(BigInteger a, BigInteger m, BigInteger b, BigInteger n, BigInteger inverse) {
        return a.subtract(b).multiply(inverse).mod(m).multiply(n).add(b);
    }

    /** A random prime that is 1 modulo 2·{@code divisor}. Its two top bits are set, so no product of two falls short. */
    private static BigInteger prime(int bits, BigInteger divisor) {
        BigInteger step = divisor.shiftLeft(1);
        while (true) {
            BigInteger start = Randomness.bits(bits).setBit(bits - 1).setBit(bits - 2);
            BigInteger candidate = start.subtract(start.mod(step)).add(ONE);
            if (candidate.testBit(bits - 2)
                    && !org.bouncycastle.math.Primes.hasAnySmallFactors(candidate)
                    && Backends.best()
                            .pow(BigInteger.valueOf(2), candidate.subtract(ONE), candidate)
                            .equals(ONE)
                    && candidate.isProbablePrime(128)) {
                return candidate;
            }
        }
    }

    private static BigInteger ofOrder(BigInteger order, BigInteger prime) {
        BigInteger element = ONE;
        while (element.equals(ONE)) {
            element = Backends.best().pow(Randomness.nonZeroBelow(prime), prime.divide(order), prime);
        }
        return element;
    }
}
