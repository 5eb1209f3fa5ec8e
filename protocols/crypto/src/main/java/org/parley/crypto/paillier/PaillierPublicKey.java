package org.parley.crypto.paillier;

import java.math.BigInteger;
import java.util.List;
import org.parley.crypto.Term;
import org.parley.crypto.spi.paillier.KeyFormats;
import org.parley.crypto.spi.paillier.PaillierModulus;
import org.parley.crypto.spi.paillier.Pem;

/**
 * Encrypts, and computes on ciphertexts. Any number of threads may use it at once.
 *
 * <p>The key's owner can see in a ciphertext how it was computed. So whatever {@link #add} or {@link #combine} has made
 * must pass through {@link #rerandomize} before the owner gets it.
 */
public interface PaillierPublicKey {
    /** The length of {@link #encoded} for a modulus of this many bits. */
    static int encodedBytes(int keyBits) {
        return KeyFormats.publicBytes(keyBits);
    }

    /**
     * Reads a key that another party sent.
     *
     * @throws IllegalArgumentException unless it is a key whose modulus has exactly {@code keyBits} bits
     */
    static PaillierPublicKey decode(byte[] encoded, int keyBits) {
        return KeyFormats.readPublic(encoded, KeyFormats.checkSize(keyBits));
    }

    /**
     * The key with the modulus of the RSA key in a PEM file's text, be that public or private.
     *
     * @throws IllegalArgumentException naming what is wrong with the file
     */
    static PaillierPublicKey fromPem(String pem) {
        return new PaillierModulus(Pem.modulus(pem));
    }

    /** N. */
    BigInteger modulus();

    /** A fresh encryption of {@code plaintext} modulo N. The first call builds a table that makes later ones fast. */
    BigInteger encrypt(BigInteger plaintext);

    /** Does the work of {@code count} later calls of {@link #encrypt} now. Each value is used once, and never stored. */
    void precompute(int count);

    /** An encryption of the sum of two plaintexts. */
    BigInteger add(BigInteger left, BigInteger right);

    /** An encryption of Σ weight · plaintext, by one simultaneous exponentiation. Weights may be negative. */
    BigInteger combine(List<Term<BigInteger>> terms);

    /** A uniformly random encryption of the same plaintext, which tells even the key's owner nothing else. */
    BigInteger rerandomize(BigInteger ciphertext);

    /** The length of every encoded ciphertext. */
    int ciphertextBytes();

    byte[] encodeCiphertext(BigInteger ciphertext);

    /** Reads a ciphertext, or throws {@link IllegalArgumentException} if the bytes are none. */
    BigInteger decodeCiphertext(byte[] encoded);

    /** The key in a versioned format. */
    byte[] encoded();
}
