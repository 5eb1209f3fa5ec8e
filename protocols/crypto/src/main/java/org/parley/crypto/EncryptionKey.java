package org.parley.crypto;

import java.math.BigInteger;
import java.util.List;

/**
 * The public half of a threshold key. Its operations take whole batches, which is where their speed comes from; they run
 * on the calling thread, and any number of threads may call them at once.
 */
public interface EncryptionKey {
    /** Plaintexts are the integers modulo this. Nobody but the dealer can find a zero divisor. */
    BigInteger modulus();

    /** A fresh encryption of each number. */
    List<Ciphertext> encrypt(List<BigInteger> numbers);

    /** A fresh encryption of each block of {@link Costs#blockBytes} bytes. It may be rerandomized but not combined. */
    List<Ciphertext> encryptBlocks(List<byte[]> blocks);

    /** The same plaintexts in ciphertexts that nobody can link to the given ones. */
    List<Ciphertext> rerandomize(List<Ciphertext> ciphertexts);

    /**
     * An encryption of each sum's value. The result is a function of the arguments alone, so {@link #rerandomize} it
     * before it leaves a party if any weight is secret. Terms that hold the same object share precomputation.
     */
    List<Ciphertext> combine(List<List<Term<Ciphertext>>> sums);

    /** What an encryption of each number would decrypt to. */
    List<Plaintext> plaintexts(List<BigInteger> numbers);

    /** The value of each sum. */
    List<Plaintext> combinePlaintexts(List<List<Term<Plaintext>>> sums);

    /** Exactly {@link Costs#ciphertextBytes} bytes. */
    byte[] encode(Ciphertext ciphertext);

    /**
     * Reads and validates a ciphertext.
     *
     * @throws IllegalArgumentException if the bytes are no ciphertext under this key
     */
    Ciphertext decode(byte[] encoded);
}
