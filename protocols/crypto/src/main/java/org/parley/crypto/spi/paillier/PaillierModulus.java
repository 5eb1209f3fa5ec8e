package org.parley.crypto.spi.paillier;

import java.math.BigInteger;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.parley.crypto.Term;
import org.parley.crypto.paillier.PaillierPublicKey;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Randomness;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.modular.Backends;
import org.parley.crypto.spi.modular.Units;

/**
 * N and a number x below it, whose N-th power h is the base of the randomness. Everyone raises x to that power for
 * themselves, so the owner cannot hide a plaintext in h.
 */
public final class PaillierModulus implements PaillierPublicKey {
    /** Tables of 2,048 entries: they pay for themselves within twenty encryptions. */
    static final int COMBS = 8;

    private final BigInteger n;
    private final BigInteger x;
    private final boolean subgroup;
    private final Units group;
    private final Queue<BigInteger> precomputed = new ConcurrentLinkedQueue<>();
    private @Nullable Encrypter encrypter;

    /** A key of the main variant, where x is a square that follows from N. */
    public PaillierModulus(BigInteger n) {
        this(
                n,
                Seed.of(new Hash("paillier/base").add(n.toByteArray()))
                        .below(n)
                        .pow(2)
                        .mod(n),
                false);
    }

    PaillierModulus(BigInteger n, BigInteger x, boolean subgroup) {
        this.n = n;
        this.x = x;
        this.subgroup = subgroup;
        this.group = new Units(Backends.best(), n, 2);
    }

    BigInteger root() {
        return x;
    }

    boolean hasPrecomputed() {
        return !precomputed.isEmpty();
    }

    boolean isSubgroup() {
        return subgroup;
    }

    /** The length of r in h^r: half of N's (Damgård, Jurik and Nielsen), or well beyond that of the subgroup's order. */
    public int exponentBits() {
        return subgroup ? n.bitLength() / 4 + 128 : n.bitLength() / 2;
    }

    @Override
    public BigInteger modulus() {
        return n;
    }

    @Override
    public BigInteger encrypt(BigInteger plaintext) {
        BigInteger noise = precomputed.poll();
        return encrypter().encrypt(plaintext, noise == null ? encrypter().freshNoise() : noise);
    }

    /** The encryption with a given r, by which a party shows afterwards what it encrypted. */
    public BigInteger encrypt(BigInteger plaintext, BigInteger exponent) {
        return encrypter().encrypt(plaintext, encrypter().noise(exponent));
    }

    @Override
    public void precompute(int count) {
        for (int i = 0; i < count; i++) {
            precomputed.add(encrypter().freshNoise());
        }
    }

    @Override
    public BigInteger add(BigInteger left, BigInteger right) {
        return group.times(checked(left), checked(right));
    }

    /** An encryption of the sum of the ciphertext's plaintext and {@code plaintext}, with the same randomness. */
    public BigInteger addPlain(BigInteger ciphertext, BigInteger plaintext) {
        return add(ciphertext, Encrypter.embed(plaintext, n));
    }

    @Override
    public BigInteger combine(List<Term<BigInteger>> terms) {
        terms.forEach(term -> checked(term.value()));
        return group.combine(List.of(terms)).get(0);
    }

    @Override
    public BigInteger rerandomize(BigInteger ciphertext) {
        return add(ciphertext, lift(Randomness.nonZeroBelow(n)));
    }

    /** r^N mod N², an encryption of 0. */
    BigInteger lift(BigInteger r) {
        return group.multiply(List.of(r), n).get(0);
    }

    @Override
    public int ciphertextBytes() {
        return group.elementBytes();
    }

    @Override
    public byte[] encodeCiphertext(BigInteger ciphertext) {
        return group.encode(checked(ciphertext));
    }

    @Override
    public BigInteger decodeCiphertext(byte[] encoded) {
        return group.decode(encoded);
    }

    @Override
    public byte[] encoded() {
        return KeyFormats.write(this);
    }

    BigInteger checked(BigInteger ciphertext) {
        if (ciphertext.signum() <= 0 || ciphertext.compareTo(group.modulus()) >= 0) {
            throw new IllegalArgumentException("A ciphertext lies between 0 and N².");
        }
        return ciphertext;
    }

    private synchronized Encrypter encrypter() {
        if (encrypter == null) {
            encrypter = new Encrypter(n, group, lift(x), exponentBits(), COMBS);
        }
        return encrypter;
    }
}
