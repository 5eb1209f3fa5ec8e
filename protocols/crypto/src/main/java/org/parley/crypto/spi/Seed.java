package org.parley.crypto.spi;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.crypto.digests.SHAKEDigest;
import org.bouncycastle.util.BigIntegers;

/**
 * 32 bytes that stand for any amount of randomness, by SHAKE256. A seed always gives the same values, so each purpose
 * takes a seed of its own from {@link #derive}.
 */
public final class Seed {
    public static final int BYTES = 32;

    /** Reducing a number this much longer than the bound leaves a bias of 2^−128. */
    private static final int SPARE_BITS = 128;

    private final byte[] bytes;

    public Seed(byte[] bytes) {
        this.bytes = bytes.clone();
    }

    public static Seed random() {
        return new Seed(BigIntegers.asUnsignedByteArray(BYTES, Randomness.bits(BYTES * Byte.SIZE)));
    }

    public static Seed of(Hash hash) {
        return new Seed(hash.finish());
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    /** A seed that tells nothing about this one, or about those for other purposes and indexes. */
    public Seed derive(String purpose, int index) {
        return of(new Hash("seed/" + purpose).add(bytes).add(index));
    }

    public byte[] expand(int length) {
        SHAKEDigest shake = new SHAKEDigest(256);
        shake.update(bytes, 0, bytes.length);
        byte[] stream = new byte[length];
        shake.doFinal(stream, 0, length);
        return stream;
    }

    /** Numbers from 0 to 2^bits − 1. */
    public List<BigInteger> bits(int bits, int count) {
        int each = (bits + Byte.SIZE - 1) / Byte.SIZE;
        byte[] stream = expand(each * count);
        return Lists.tabulate(
                count,
                i -> new BigInteger(1, Arrays.copyOfRange(stream, i * each, (i + 1) * each))
                        .shiftRight(each * Byte.SIZE - bits));
    }

    /** Numbers from 0 to bound − 1. */
    public List<BigInteger> below(BigInteger bound, int count) {
        return Lists.map(bits(bound.bitLength() + SPARE_BITS, count), number -> number.mod(bound));
    }

    public BigInteger below(BigInteger bound) {
        return below(bound, 1).get(0);
    }

    @Override
    public String toString() {
        return "Seed[redacted]";
    }
}
