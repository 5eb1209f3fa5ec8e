package org.parley.l1;

import java.util.Optional;

/**
 * Adds built-in functions to L1. Each public static method of an implementing class is one. Libraries are found with
 * {@link java.util.ServiceLoader}.
 *
 * <p>Parameters and results are {@code boolean}, {@code int}, {@link java.math.BigInteger}, {@link String}, {@link PrivateKey},
 * {@link PublicKey}, or arrays of these in one or two dimensions. An {@link Object} parameter takes any of them, and a
 * first parameter of type {@link Player} is filled in.
 *
 * <p>A run resumes by replay, so a function must be deterministic but for what it draws from its {@link Player}. It
 * refuses arguments with an {@link IllegalArgumentException}, whose message all players see: it must quote no value.
 */
public interface Library {
    /** Reads a key that arrived in a message, if the scheme is one that this library adds. */
    default Optional<PublicKey> readPublicKey(String scheme, byte[] encoded) {
        return Optional.empty();
    }

    /** The same for a private key. */
    default Optional<PrivateKey> readPrivateKey(String scheme, byte[] encoded) {
        return Optional.empty();
    }
}
