package org.parley.crypto;

/**
 * A cryptosystem's sizes and rough speed, from which protocols estimate a job and cut it into tasks. They are constants,
 * not measurements, so that all parties come to the same plan.
 *
 * @param ciphertextBytes the length of an encoded ciphertext
 * @param blockBytes the length of a block for {@link EncryptionKey#encryptBlocks}
 * @param multiplyMicros the time that a desktop core takes to multiply one ciphertext by a random scalar. It sets the
 *     size of tasks, and so of proofs.
 * @param micros what estimates and limits go by
 */
public record Costs(int ciphertextBytes, int blockBytes, int multiplyMicros, Micros micros) {
    /**
     * The most that each operation takes for one ciphertext of a batch, in microseconds on a slow desktop core.
     *
     * @param encrypt also to rerandomize
     * @param sum a weighted sum, without its terms
     * @param term a term of it, with a random weight
     * @param add decoding a ciphertext and adding it
     * @param checkShare checking one party's decryption share, and decrypting with it
     * @param block what a block takes to encrypt beyond a number
     */
    public record Micros(
            double encrypt, double sum, double term, double add, double makeShare, double checkShare, double block) {}

    /** For a scheme whose other operations cost what they usually do beside a multiplication. */
    public Costs(int ciphertextBytes, int blockBytes, int multiplyMicros) {
        this(
                ciphertextBytes,
                blockBytes,
                multiplyMicros,
                new Micros(
                        0.2 * multiplyMicros,
                        multiplyMicros,
                        0.25 * multiplyMicros,
                        0.02 * multiplyMicros,
                        1.5 * multiplyMicros,
                        0.3 * multiplyMicros,
                        0.1 * multiplyMicros));
    }
}
