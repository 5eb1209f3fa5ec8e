package org.parley.crypto;

import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CancellationException;

/**
 * An additively homomorphic threshold scheme. Any {@code threshold} shares of a key decrypt; fewer
 * learn nothing about a plaintext.
 *
 * <p>Implementations are stateless and are found with {@link ServiceLoader}.
 */
public interface Cryptosystem {
    /** The name that users type. */
    String name();

    /** The key sizes on offer, in bits, ascending. */
    List<Integer> keySizes();

    int defaultKeyBits();

    /** Whether keys of this size are offered only to compare with published figures. */
    default boolean isInsecure(int keyBits) {
        return false;
    }

    /** Whether {@link #prepare} takes long enough that a dealer should keep a pool of its results. */
    default boolean slowToPrepare() {
        return false;
    }

    /**
     * Does the part of making a key that does not depend on who will share it. The result is as secret as the key, and
     * must be dealt only once.
     *
     * @throws CancellationException if the thread is interrupted, which it then stays
     */
    default byte[] prepare(int keyBits) {
        return new byte[0];
    }

    /**
     * Makes a key and splits it. Element {@code i} is all that party {@code i + 1} needs: its secret share, the public
     * key, and the means to check the others' decryption shares.
     *
     * @param prepared a result of {@link #prepare} for the same size
     * @throws IllegalArgumentException naming the legal values
     */
    List<byte[]> deal(int keyBits, byte[] prepared, int parties, int threshold);

    /**
     * Reads one element of what {@link #deal} returned.
     *
     * @throws IllegalArgumentException if it is damaged, or of another scheme or an unknown version
     */
    KeyShare readShare(byte[] encoded);

    /** How parties make a key of this size among themselves, if they can. Runs that need every share then use no dealer. */
    default Optional<JointKeys> jointKeys(int keyBits) {
        return Optional.empty();
    }

    /** What working with a key of this size costs. */
    Costs costs(int keyBits);
}
