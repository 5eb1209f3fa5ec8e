package org.parley.client.vault.spi;

import java.util.List;
import java.util.Optional;
import org.parley.wire.spi.Bytes;

/** A key for AES-256-GCM with random nonces. What it encrypts opens only in the same context. */
public record SecretKey(Bytes bytes) {
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;

    public SecretKey {
        bytes = bytes.ofLength(KEY_BYTES, "a key");
    }

    public static SecretKey random() {
        return new SecretKey(Bytes.random(KEY_BYTES));
    }

    /** The key for one purpose that belongs to a secret seed. */
    public static SecretKey derive(String purpose, Bytes seed) {
        return new SecretKey(Bytes.hash(purpose, seed));
    }

    /** A public name for this key. */
    public Bytes id() {
        return Bytes.hash("key-id", bytes);
    }

    public Bytes encrypt(Bytes context, Bytes plaintext) {
        Bytes nonce = Bytes.random(NONCE_BYTES);
        return Bytes.concat(
                List.of(nonce, apply(true, nonce, context, plaintext).get()));
    }

    /** The plaintext, or nothing if it was altered or encrypted under another key or context. */
    public Optional<Bytes> decrypt(Bytes context, Bytes sealed) {
        if (sealed.length() < NONCE_BYTES + TAG_BYTES) {
            return Optional.empty();
        }
        return apply(false, sealed.slice(0, NONCE_BYTES), context, sealed.slice(NONCE_BYTES, sealed.length()));
    }

    private Optional<Bytes> apply(boolean encrypting, Bytes nonce, Bytes context, Bytes input) {
        return AesGcm.apply(
                        encrypting, bytes.toArray(), nonce.toArray(), 8 * TAG_BYTES, context.toArray(), input.toArray())
                .map(Bytes::of);
    }
}
