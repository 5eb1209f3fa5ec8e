package org.parley.crypto.spi.paillier;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import org.bouncycastle.util.BigIntegers;
import org.parley.crypto.Costs;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Randomness;
import org.parley.crypto.spi.modular.Backends;
import org.parley.crypto.spi.modular.SafePrimes;
import org.parley.crypto.spi.modular.Units;
import org.parley.crypto.spi.threshold.Shamir;
import org.parley.crypto.spi.threshold.ThresholdScheme;

/** The scheme {@code paillier}. What it prepares is a version byte and the two safe primes. */
public final class Paillier extends ThresholdScheme<BigInteger> {
    private static final byte PREPARED_VERSION = 1;

    @Override
    public String name() {
        return "paillier";
    }

    @Override
    public List<Integer> keySizes() {
        return List.of(1024, 2048, 3072);
    }

    @Override
    public int defaultKeyBits() {
        return 2048;
    }

    @Override
    public boolean isInsecure(int keyBits) {
        return keyBits < 2048;
    }

    @Override
    public boolean slowToPrepare() {
        return true;
    }

    @Override
    public Costs costs(int keyBits) {
        checkKeyBits(keyBits);
        int micros = switch (keyBits) {
            case 1024 -> 2500;
            case 2048 -> 14_000;
            default -> 50_000;
        };
        Costs.Micros each = switch (keyBits) {
            case 1024 -> new Costs.Micros(700, 2940, 868, 84, 4760, 868, 0);
            case 2048 -> new Costs.Micros(3500, 19_600, 5040, 140, 36_400, 3500, 0);
            default -> new Costs.Micros(8120, 75_600, 15_400, 280, 112_000, 7560, 0);
        };
        return new Costs(2 * keyBits / Byte.SIZE, PaillierKey.blockBytes(keyBits), micros, each);
    }

    @Override
    public byte[] prepare(int keyBits) {
        checkKeyBits(keyBits);
        ByteBuffer prepared = ByteBuffer.allocate(1 + keyBits / Byte.SIZE).put(PREPARED_VERSION);
        while (prepared.hasRemaining()) {
            prepared.put(BigIntegers.asUnsignedByteArray(SafePrimes.find(Backends.best(), keyBits / 2)));
        }
        return prepared.array();
    }

    /**
     * The decryption exponent d is 0 modulo m = p′q′ and 1 modulo N. So d = 1 + N·k, and only k = −1/N mod m is secret and
     * gets shared, which halves every secret exponent. Party i's is 2Δ·f(i), with Δ = n!.
     */
    @Override
    protected Sharing<BigInteger> share(int keyBits, byte[] prepared, int parties, int threshold) {
        if (prepared.length != 1 + keyBits / Byte.SIZE || prepared[0] != PREPARED_VERSION) {
            throw new IllegalArgumentException("These are not the primes of a " + keyBits
                    + "-bit key in format version " + PREPARED_VERSION + ".");
        }
        ByteBuffer in = ByteBuffer.wrap(prepared, 1, prepared.length - 1);
        BigInteger p = readPrime(in, keyBits / 2);
        BigInteger q = readPrime(in, keyBits / 2);
        if (p.equals(q)) {
            throw new IllegalArgumentException("The prepared primes are damaged.");
        }
        BigInteger n = p.multiply(q);
        BigInteger m = p.shiftRight(1).multiply(q.shiftRight(1));
        BigInteger square = n.multiply(n);
        BigInteger h = Backends.best().pow(n.subtract(randomSquare(n)), n, square);
        BigInteger u = randomSquare(n);
        PaillierKey key = new PaillierKey(n, h, u, Backends.best().pow(u, n, square), parties);
        List<BigInteger> shares = Shamir.split(n.negate().modInverse(m), m, parties, threshold);
        return new Sharing<>(
                key, Lists.map(shares, share -> share.multiply(key.delta()).shiftLeft(1)));
    }

    @Override
    protected PaillierKey readKey(int keyBits, int parties, ByteBuffer in) {
        BigInteger n = readNumber(in, keyBits / Byte.SIZE);
        if (n.bitLength() != keyBits || !n.testBit(0)) {
            throw new IllegalArgumentException("The modulus is not an odd number of " + keyBits + " bits.");
        }
        Units group = new Units(Backends.best(), n, 2);
        Units baseGroup = new Units(Backends.best(), n, 1);
        return new PaillierKey(n, readElement(in, group), readElement(in, baseGroup), readElement(in, group), parties);
    }

    /** A pool keeps primes on disk, and a damaged one would make a weak key. */
    private static BigInteger readPrime(ByteBuffer in, int bits) {
        BigInteger prime = readNumber(in, bits / Byte.SIZE);
        if (!prime.testBit(bits - 1)
                || !prime.testBit(bits - 2)
                || !prime.isProbablePrime(2)
                || !prime.shiftRight(1).isProbablePrime(2)) {
            throw new IllegalArgumentException("The prepared primes are damaged.");
        }
        return prime;
    }

    private static BigInteger randomSquare(BigInteger modulus) {
        return Randomness.nonZeroBelow(modulus).pow(2).mod(modulus);
    }
}
