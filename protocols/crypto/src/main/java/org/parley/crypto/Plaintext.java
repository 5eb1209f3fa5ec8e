package org.parley.crypto;

/**
 * A decrypted value. It may be the number in an exponent rather than the number itself, so it can be compared, with
 * {@code equals}, and combined, but not read.
 */
public interface Plaintext {
    boolean isZero();

    /** The bytes that were given to {@link EncryptionKey#encryptBlocks}; arbitrary for any other plaintext. */
    byte[] block();
}
