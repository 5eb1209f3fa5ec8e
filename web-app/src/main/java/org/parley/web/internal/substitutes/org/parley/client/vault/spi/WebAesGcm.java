package org.parley.web.internal.substitutes.org.parley.client.vault.spi;

import java.util.Optional;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.modes.GCMModeCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;

/** Bouncy Castle's AES-GCM, in place of the JDK's. */
final class WebAesGcm {
    private WebAesGcm() {}

    static Optional<byte[]> apply(
            boolean encrypting, byte[] key, byte[] nonce, int tagBits, byte[] context, byte[] input) {
        GCMModeCipher cipher = GCMBlockCipher.newInstance(AESEngine.newInstance());
        cipher.init(encrypting, new AEADParameters(new KeyParameter(key), tagBits, nonce, context));
        byte[] output = new byte[cipher.getOutputSize(input.length)];
        try {
            cipher.doFinal(output, cipher.processBytes(input, 0, input.length, output, 0));
            return Optional.of(output);
        } catch (InvalidCipherTextException e) {
            return Optional.empty();
        }
    }
}
