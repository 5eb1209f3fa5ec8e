package org.parley.l1.internal.library;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Optional;
import org.parley.api.Codec;
import org.parley.crypto.paillier.PaillierPrivateKey;
import org.parley.l1.Library;
import org.parley.l1.PrivateKey;
import org.parley.l1.PublicKey;
import org.parley.l1.internal.runtime.Context;

/** Additively homomorphic encryption. The key decides the scheme; Paillier and Damgård-Jurik are built in. */
public final class Encryption implements Library {
    private static final BigInteger SEEDS = ONE.shiftLeft(256);

    @Override
    public Optional<PublicKey> readPublicKey(String scheme, byte[] encoded) {
        return scheme.equals(PaillierKeys.SCHEME) ? Optional.of(PaillierKeys.Public.decode(encoded)) : Optional.empty();
    }

    @Override
    public Optional<PrivateKey> readPrivateKey(String scheme, byte[] encoded) {
        return scheme.equals(PaillierKeys.SCHEME)
                ? Optional.of(PaillierKeys.Private.decode(encoded))
                : Optional.empty();
    }

    public static PrivateKey generatePaillier(Context me, int bits) {
        return generateDamgardJurik(me, bits, 1);
    }

    public static PrivateKey generateDamgardJurik(Context me, int bits, int s) {
        Basics.require(
                2048 <= bits && bits <= 8192 && 1 <= s && s <= 8, "a key has 2048 to 8192 bits, and s is 1 to 8");
        Codec<PaillierPrivateKey> codec = Codec.bytes(PaillierPrivateKey.encodedBytes(bits))
                .map(bytes -> PaillierPrivateKey.decode(bytes, bits), PaillierPrivateKey::encoded);
        return new PaillierKeys.Private(me.keep(codec, () -> PaillierPrivateKey.generate(bits)), s);
    }

    public static PublicKey getPublicKey(PrivateKey key) {
        return key.publicKey();
    }

    public static BigInteger getModulus(PublicKey key) {
        return key.plaintextModulus();
    }

    public static BigInteger getModulus(PrivateKey key) {
        return key.publicKey().plaintextModulus();
    }

    public static BigInteger getCiphertextModulus(PublicKey key) {
        return key.ciphertextModulus();
    }

    public static BigInteger encrypt(Context me, PublicKey key, BigInteger plaintext) {
        BigInteger seed = me.random(SEEDS);
        return me.concurrently(() -> key.encrypt(plaintext, seed));
    }

    public static BigInteger encrypt(Context me, PrivateKey key, BigInteger plaintext) {
        BigInteger seed = me.random(SEEDS);
        return me.concurrently(() -> key.encrypt(plaintext, seed));
    }

    public static BigInteger decrypt(Context me, PrivateKey key, BigInteger ciphertext) {
        return me.concurrently(() -> key.decrypt(ciphertext));
    }

    public static BigInteger heConstant(PublicKey key, BigInteger plaintext) {
        return key.embed(plaintext);
    }

    public static BigInteger heAdd(PublicKey key, BigInteger left, BigInteger right) {
        return left.multiply(right).mod(key.ciphertextModulus());
    }

    public static BigInteger heMultiply(Context me, PublicKey key, BigInteger ciphertext, BigInteger factor) {
        return Numbers.modPow(me, ciphertext, factor, key.ciphertextModulus());
    }
}
