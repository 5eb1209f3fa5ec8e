package org.parley.client.vault;

import java.util.Optional;
import org.parley.client.vault.spi.PassphraseGuard;

/** Keeps the vault's key from whoever can read the vault's folder. A platform's keystore plugs in here. */
public interface KeyGuard {
    /** Recorded in the vault, so that opening it with another guard fails with a clear message. */
    String name();

    /** The key in a form that is safe to store. */
    byte[] wrap(byte[] key);

    /** The key again, or nothing if this guard's secret is not the one that wrapped it. */
    Optional<byte[]> unwrap(byte[] wrapped);

    /** Drops whatever this guard keeps outside the vault for a key that is no longer needed, as far as it can. */
    default void discard(byte[] wrapped) {}

    /** Leaves the key in an owner-only file: whoever can read that file, or a backup of it, can read the vault. */
    static KeyGuard none() {
        return new KeyGuard() {
            @Override
            public String name() {
                return "none";
            }

            @Override
            public byte[] wrap(byte[] key) {
                return key.clone();
            }

            @Override
            public Optional<byte[]> unwrap(byte[] wrapped) {
                return Optional.of(wrapped.clone());
            }
        };
    }

    /** Encrypts the key under a passphrase, with Argon2id. */
    static KeyGuard passphrase(String passphrase) {
        return new PassphraseGuard(passphrase);
    }
}
