package org.parley.crypto.spi.paillier;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bouncycastle.util.BigIntegers;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Plaintext;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.modular.Backends;
import org.parley.crypto.spi.modular.Comb;
import org.parley.crypto.spi.modular.Units;
import org.parley.crypto.spi.threshold.ShareProofs;
import org.parley.crypto.spi.threshold.ThresholdKey;

/**
 * The public key: N, the base h of all randomness, and a square u modulo N whose lift v is the base of the verification
 * keys. To lift is to take x mod N to x^N mod N², which does not depend on the choice of x modulo N.
 *
 * <p>Exponents of h are half as long as N (Damgård, Jurik and Nielsen). That hides nothing from someone who can factor
 * N, so it suits a dealt key but not a reply under another party's own.
 */
final class PaillierKey implements ThresholdKey<BigInteger> {
    private record Unit(BigInteger value) implements Ciphertext {}

    private record Opened(BigInteger value, int blockBytes) implements Plaintext {
        @Override
        public boolean isZero() {
            return value.signum() == 0;
        }

        @Override
        public byte[] block() {
            return Arrays.copyOfRange(BigIntegers.asUnsignedByteArray(blockBytes + 1, value), 1, blockBytes + 1);
        }

        @Override
        public String toString() {
            return "Plaintext[redacted]";
        }
    }

    private final BigInteger n;
    private final BigInteger delta;
    private final Units group;
    private final Units baseGroup;
    private final BigInteger u;
    private final Encrypter encrypter;
    private final Comb v;

    PaillierKey(BigInteger n, BigInteger h, BigInteger u, BigInteger v, int parties) {
        this.n = n;
        this.delta =
                IntStream.rangeClosed(1, parties).mapToObj(BigInteger::valueOf).reduce(ONE, BigInteger::multiply);
        this.group = new Units(Backends.best(), n, 2);
        this.baseGroup = new Units(Backends.best(), n, 1);
        this.u = u;
        this.encrypter = new Encrypter(n, group, h, n.bitLength() / 2, 2);
        this.v = new Comb(group, v, secretBits() + ShareProofs.MASK_BITS);
    }

    static int blockBytes(int keyBits) {
        return keyBits / Byte.SIZE - 1;
    }

    /** Δ = n!, which makes every Lagrange coefficient whole. */
    BigInteger delta() {
        return delta;
    }

    @Override
    public BigInteger modulus() {
        return n;
    }

    @Override
    public List<Ciphertext> encrypt(List<BigInteger> numbers) {
        return Lists.map(numbers, m -> new Unit(encrypter.encrypt(m, encrypter.freshNoise())));
    }

    @Override
    public List<Ciphertext> encryptBlocks(List<byte[]> blocks) {
        int length = blockBytes(n.bitLength());
        if (blocks.stream().anyMatch(block -> block.length != length)) {
            throw new IllegalArgumentException("A block takes " + length + " bytes.");
        }
        return encrypt(Lists.map(blocks, block -> new BigInteger(1, block)));
    }

    @Override
    public List<Ciphertext> rerandomize(List<Ciphertext> ciphertexts) {
        return Lists.map(ciphertexts, c -> new Unit(group.times(value(c), encrypter.freshNoise())));
    }

    @Override
    public List<Ciphertext> combine(List<List<Term<Ciphertext>>> sums) {
        List<List<Term<BigInteger>>> products = Lists.map(
                sums, sum -> Lists.map(sum, term -> new Term<>(shortest(term.weight()), value(term.value()))));
        return Lists.map(group.combine(products), Unit::new);
    }

    /** Weights count modulo N. A small negative one is worth an inversion. */
    private BigInteger shortest(BigInteger weight) {
        BigInteger reduced = weight.mod(n);
        BigInteger negative = reduced.subtract(n);
        return negative.bitLength() < n.bitLength() / 2 ? negative : reduced;
    }

    @Override
    public List<Plaintext> plaintexts(List<BigInteger> numbers) {
        return Lists.map(numbers, m -> new Opened(m.mod(n), blockBytes(n.bitLength())));
    }

    @Override
    public List<Plaintext> combinePlaintexts(List<List<Term<Plaintext>>> sums) {
        return plaintexts(Lists.map(
                sums,
                sum -> sum.stream()
                        .map(term -> term.weight().multiply(((Opened) term.value()).value()))
                        .reduce(ZERO, BigInteger::add)));
    }

    @Override
    public byte[] encode(Ciphertext ciphertext) {
        return group.encode(value(ciphertext));
    }

    @Override
    public Ciphertext decode(byte[] encoded) {
        return new Unit(group.decode(encoded));
    }

    @Override
    public Units group() {
        return group;
    }

    @Override
    public Units baseGroup() {
        return baseGroup;
    }

    @Override
    public List<BigInteger> lift(List<BigInteger> elements) {
        return group.multiply(elements, n);
    }

    @Override
    public BigInteger generator() {
        return u;
    }

    @Override
    public List<BigInteger> timesGenerator(List<BigInteger> scalars) {
        return Lists.map(scalars, v::pow);
    }

    @Override
    public int secretBits() {
        return n.bitLength() + delta.bitLength();
    }

    /** The squares have order N·p′·q′. */
    @Override
    public BigInteger cofactor() {
        return BigInteger.valueOf(2);
    }

    @Override
    public BigInteger base(Ciphertext ciphertext) {
        return value(ciphertext).mod(n);
    }

    private static BigInteger value(Ciphertext ciphertext) {
        return ((Unit) ciphertext).value();
    }

    @Override
    public BigInteger weight(BigInteger numerator, BigInteger denominator) {
        return delta.multiply(numerator).divide(denominator).multiply(cofactor());
    }

    /** The shares interpolate to c^(4Δ²Nk). Times c^(4Δ²), that is c^(4Δ²d) = 1 + 4Δ²·N·plaintext. */
    @Override
    public List<Plaintext> open(List<Ciphertext> ciphertexts, List<BigInteger> interpolated) {
        BigInteger factor = delta.pow(2).shiftLeft(2);
        BigInteger scale = Backends.best().invert(factor.mod(n), n);
        List<BigInteger> publicPart = group.multiply(Lists.map(ciphertexts, PaillierKey::value), factor);
        return plaintexts(Lists.tabulate(
                publicPart.size(),
                i -> group.times(publicPart.get(i), interpolated.get(i))
                        .divide(n)
                        .multiply(scale)));
    }

    @Override
    public byte[] encoded() {
        return org.bouncycastle.util.Arrays.concatenate(
                BigIntegers.asUnsignedByteArray(n),
                group.encode(encrypter.base()),
                baseGroup.encode(u),
                group.encode(v.base()));
    }
}
