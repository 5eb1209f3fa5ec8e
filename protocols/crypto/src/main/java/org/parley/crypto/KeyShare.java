package org.parley.crypto;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One party's share of a threshold key. Any number of threads may use it at once. */
public interface KeyShare {
    EncryptionKey key();

    /** This party's decryption share of each ciphertext, and one proof that all of them are right. */
    byte[] decryptionShare(List<Ciphertext> ciphertexts);

    /** The length of every party's {@link #decryptionShare} of that many ciphertexts. */
    int decryptionShareBytes(int ciphertexts);

    /**
     * Checks every share's proof, and decrypts.
     *
     * @param shares the decryption shares of exactly these ciphertexts, by sender, counting from 1
     * @throws WrongShareException naming a sender whose share is malformed or wrong
     * @throws IllegalArgumentException if there are fewer shares than the key's threshold
     */
    List<Plaintext> decrypt(List<Ciphertext> ciphertexts, Map<Integer, byte[]> shares);

    /**
     * Like {@link #decrypt}, with this party's own share added to the others'. That one needs no proof.
     *
     * @param party this party's number
     */
    default List<Plaintext> decryptWithOwnShare(int party, List<Ciphertext> ciphertexts, Map<Integer, byte[]> others) {
        Map<Integer, byte[]> shares = new HashMap<>(others);
        shares.put(party, decryptionShare(ciphertexts));
        return decrypt(ciphertexts, shares);
    }
}
