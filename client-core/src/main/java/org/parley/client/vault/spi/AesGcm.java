package org.parley.client.vault.spi;

import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The platform's AES-GCM. The browser app takes Bouncy Castle's instead. */
final class AesGcm {
    private AesGcm() {}

    /** Encrypts or decrypts. Gives nothing only if a tag is wrong. */
    static Optional<byte[]> apply(
            boolean encrypting, byte[] key, byte[] nonce, int tagBits, byte[] context, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    encrypting ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE,
                    new SecretKeySpec(key, "AES"),
                    new GCMParameterSpec(tagBits, nonce));
            cipher.updateAAD(context);
            return Optional.of(cipher.doFinal(input));
        } catch (AEADBadTagException e) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This platform lacks AES-GCM.", e);
        }
    }
}
