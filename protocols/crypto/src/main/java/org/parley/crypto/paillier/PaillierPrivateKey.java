package org.parley.crypto.paillier;

import java.math.BigInteger;
import org.parley.crypto.spi.paillier.KeyFormats;
import org.parley.crypto.spi.paillier.PaillierPrimes;
import org.parley.crypto.spi.paillier.Pem;

/**
 * Decrypts, and encrypts faster than the public key can, by working modulo p² and q². Any number of threads may use it
 * at once.
 */
public interface PaillierPrivateKey {
    /** A fresh key for one run, with a modulus of 2048 to 8192 bits. */
    static PaillierPrivateKey generate(int keyBits) {
        return PaillierPrimes.generate(KeyFormats.checkSize(keyBits));
    }

    /**
     * A fresh key of Paillier's subgroup variant, whose randomness has a secret order a quarter as long as N. It is
     * several times faster, and also assumes that this subgroup does not help in factoring N.
     */
    static PaillierPrivateKey generateSubgroup(int keyBits) {
        return PaillierPrimes.generateSubgroup(KeyFormats.checkSize(keyBits));
    }

    /**
     * The key with the primes of the RSA key in a PEM file's text: PKCS #1 or #8, without a passphrase. Do not use that
     * key for RSA too.
     *
     * @throws IllegalArgumentException naming what is wrong with the file
     */
    static PaillierPrivateKey fromPem(String pem) {
        return Pem.privateKey(pem);
    }

    /** The length of {@link #encoded} for a modulus of this many bits. */
    static int encodedBytes(int keyBits) {
        return KeyFormats.privateBytes(keyBits);
    }

    /** Reads a key of this size back, or throws {@link IllegalArgumentException} if the bytes are none. */
    static PaillierPrivateKey decode(byte[] encoded, int keyBits) {
        return KeyFormats.readPrivate(encoded, KeyFormats.checkSize(keyBits));
    }

    PaillierPublicKey publicKey();

    /** The same as the public key's {@link PaillierPublicKey#encrypt}. */
    BigInteger encrypt(BigInteger plaintext);

    /**
     * The plaintext, from 0 to N − 1.
     *
     * @throws IllegalArgumentException if the number is no ciphertext
     */
    BigInteger decrypt(BigInteger ciphertext);

    /** The key in a versioned format, unencrypted. */
    byte[] encoded();
}
