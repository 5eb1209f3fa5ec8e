package org.parley.client.vault.spi;

import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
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
        try {
            return Bytes.concat(List.of(
                    nonce, Bytes.of(cipher(Cipher.ENCRYPT_MODE, nonce, context).doFinal(plaintext.toArray()))));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This platform lacks AES-GCM.", e);
        }
    }

    /** The plaintext, or nothing if it was altered or encrypted under another key or context. */
    public Optional<Bytes> decrypt(Bytes context, Bytes sealed) {
        if (sealed.length() < NONCE_BYTES + TAG_BYTES) {
            return Optional.empty();
        }
        try {
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, sealed.slice(0, NONCE_BYTES), context);
            return Optional.of(Bytes.of(cipher.doFinal(sealed.toArray(), NONCE_BYTES, sealed.length() - NONCE_BYTES)));
        } catch (AEADBadTagException e) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This platform lacks AES-GCM.", e);
        }
    }

    private Cipher cipher(int mode, Bytes nonce, Bytes context) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                mode, new SecretKeySpec(bytes.toArray(), "AES"), new GCMParameterSpec(8 * TAG_BYTES, nonce.toArray()));
        cipher.updateAAD(context.toArray());
        return cipher;
    }
}
