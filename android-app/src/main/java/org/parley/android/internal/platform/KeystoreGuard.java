package org.parley.android.internal.platform;

import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.spec.GCMParameterSpec;
import org.parley.client.vault.KeyGuard;

/**
 * Wraps with AES-GCM under a key that never leaves the Android Keystore. The key does not ask for the screen lock, since
 * turns are taken while the phone is in a pocket.
 */
final class KeystoreGuard implements KeyGuard {
    private static final String KEYSTORE = "AndroidKeyStore";
    private static final String ALIAS = "vault";
    private static final String CIPHER = "AES/GCM/NoPadding";
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;

    @Override
    public String name() {
        return "android-keystore";
    }

    @Override
    public synchronized byte[] wrap(byte[] key) {
        try {
            Optional<Key> held = held();
            Cipher cipher = Cipher.getInstance(CIPHER);
            // The keystore insists on choosing the nonce itself.
            cipher.init(Cipher.ENCRYPT_MODE, held.isPresent() ? held.get() : generate());
            byte[] nonce = cipher.getIV();
            byte[] encrypted = cipher.doFinal(key);
            return ByteBuffer.allocate(NONCE_BYTES + encrypted.length)
                    .put(nonce)
                    .put(encrypted)
                    .array();
        } catch (GeneralSecurityException | IOException e) {
            throw unavailable(e);
        }
    }

    @Override
    public Optional<byte[]> unwrap(byte[] wrapped) {
        try {
            Optional<Key> held = held();
            if (!held.isPresent() || wrapped.length < NONCE_BYTES + TAG_BYTES) {
                return Optional.empty();
            }
            Cipher cipher = Cipher.getInstance(CIPHER);
            cipher.init(Cipher.DECRYPT_MODE, held.get(), new GCMParameterSpec(8 * TAG_BYTES, wrapped, 0, NONCE_BYTES));
            return Optional.of(cipher.doFinal(wrapped, NONCE_BYTES, wrapped.length - NONCE_BYTES));
        } catch (AEADBadTagException e) {
            return Optional.empty();
        } catch (GeneralSecurityException | IOException e) {
            throw unavailable(e);
        }
    }

    private static Optional<Key> held() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KEYSTORE);
        store.load(null);
        return Optional.ofNullable(store.getKey(ALIAS, null));
    }

    private static Key generate() throws GeneralSecurityException {
        KeyGenerator generator = KeyGenerator.getInstance(KeyProperties.KEY_ALGORITHM_AES, KEYSTORE);
        generator.init(
                new KeyGenParameterSpec.Builder(ALIAS, KeyProperties.PURPOSE_ENCRYPT | KeyProperties.PURPOSE_DECRYPT)
                        .setKeySize(256)
                        .setBlockModes(KeyProperties.BLOCK_MODE_GCM)
                        .setEncryptionPaddings(KeyProperties.ENCRYPTION_PADDING_NONE)
                        .build());
        return generator.generateKey();
    }

    private static IllegalStateException unavailable(Exception cause) {
        return new IllegalStateException("The Android Keystore does not answer.", cause);
    }
}
