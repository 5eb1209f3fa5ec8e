package org.parley.crypto;

/**
 * A cryptosystem's sizes and rough speed, from which protocols estimate a job and cut it into tasks. They are constants,
 * not measurements, so that all parties come to the same plan.
 *
 * @param ciphertextBytes the length of an encoded ciphertext
 * @param blockBytes the length of a block for {@link EncryptionKey#encryptBlocks}
 * @param multiplyMicros the time that a desktop core takes to multiply one ciphertext by a random scalar
 */
public record Costs(int ciphertextBytes, int blockBytes, int multiplyMicros) {}
