package org.parley.arithmetic.internal;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.bouncycastle.util.BigIntegers;
import org.parley.api.Codec;
import org.parley.crypto.paillier.PaillierPublicKey;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.paillier.KeyFormats;
import org.parley.crypto.spi.paillier.PaillierModulus;
import org.parley.crypto.spi.paillier.PaillierPrimes;

/** Fixed-length codecs for what both engines send. */
public final class Codecs {
    public static final Codec<Seed> SEED = Codec.bytes(Seed.BYTES).map(Seed::new, Seed::bytes);

    /** For a checkpoint that only records that a check has passed. */
    public static final Codec<Boolean> PASSED = Codec.of((value, out) -> {}, in -> true);

    private Codecs() {}

    /** A number from 0 to 2^bits − 1. */
    public static Codec<BigInteger> unsigned(int bits) {
        return below(ONE.shiftLeft(bits));
    }

    /** A number from 0 to bound − 1. */
    public static Codec<BigInteger> below(BigInteger bound) {
        int length = BigIntegers.getUnsignedByteLength(bound.subtract(ONE));
        return Codec.bytes(length)
                .map(
                        bytes -> {
                            BigInteger number = new BigInteger(1, bytes);
                            ArgumentChecks.require(number.compareTo(bound) < 0, "a number is out of range");
                            return number;
                        },
                        number -> BigIntegers.asUnsignedByteArray(length, number));
    }

    public static Codec<BigInteger> ciphertext(PaillierPublicKey key) {
        return Codec.bytes(key.ciphertextBytes()).map(key::decodeCiphertext, key::encodeCiphertext);
    }

    public static Codec<PaillierPrimes> privateKey(int keyBits) {
        return Codec.bytes(KeyFormats.privateBytes(keyBits))
                .map(bytes -> KeyFormats.readPrivate(bytes, keyBits), PaillierPrimes::encoded);
    }

    /** A key of the main variant, which its modulus determines. */
    public static Codec<PaillierModulus> publicKey(int keyBits) {
        return unsigned(keyBits)
                .map(
                        n -> {
                            ArgumentChecks.require(
                                    n.bitLength() == keyBits && n.testBit(0),
                                    "the modulus is not an odd number of " + keyBits + " bits");
                            return new PaillierModulus(n);
                        },
                        PaillierModulus::modulus);
    }

    /** A value of two parts, one after the other. */
    public static <T, A, B> Codec<T> both(
            Codec<A> first,
            Function<T, A> firstOf,
            Codec<B> second,
            Function<T, B> secondOf,
            BiFunction<A, B, T> join) {
        return Codec.of(
                (value, out) -> {
                    first.write(firstOf.apply(value), out);
                    second.write(secondOf.apply(value), out);
                },
                in -> join.apply(first.read(in), second.read(in)));
    }
}
