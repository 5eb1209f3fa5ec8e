package org.parley.wire.spi.pki;

import java.util.List;
import java.util.Optional;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.hpke.HPKE;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;

/** A key for HPKE (RFC 9180: X25519, HKDF-SHA256, AES-256-GCM). What is sealed opens only in the same context. */
public final class SealingKey {
    public static final int KEY_BYTES = 32;

    private static final byte[] NO_ASSOCIATED_DATA = {};

    private final AsymmetricCipherKeyPair pair;

    /** The key that belongs to a secret seed. */
    public SealingKey(Bytes seed) {
        this.pair = hpke().deriveKeyPair(Bytes.hash("sealing-key", seed).toArray());
    }

    public Bytes publicKey() {
        return Bytes.of(hpke().serializePublicKey(pair.getPublic()));
    }

    /** The encapsulated key followed by the ciphertext. */
    public static Bytes seal(Bytes publicKey, Bytes context, Bytes plaintext) {
        HPKE hpke = hpke();
        try {
            byte[][] sealed = hpke.seal(
                    hpke.deserializePublicKey(publicKey.toArray()),
                    context.toArray(),
                    NO_ASSOCIATED_DATA,
                    plaintext.toArray(),
                    null,
                    null,
                    null);
            return Bytes.concat(List.of(Bytes.of(sealed[1]), Bytes.of(sealed[0])));
        } catch (InvalidCipherTextException | IllegalArgumentException | IllegalStateException e) {
            throw Refusal.malformed("a sealing key is not usable", e);
        }
    }

    /** The plaintext, or nothing if it was altered or sealed to another key or context. */
    public Optional<Bytes> open(Bytes context, Bytes sealed) {
        if (sealed.length() < KEY_BYTES) {
            return Optional.empty();
        }
        try {
            return Optional.of(Bytes.of(hpke().open(
                            sealed.slice(0, KEY_BYTES).toArray(),
                            pair,
                            context.toArray(),
                            NO_ASSOCIATED_DATA,
                            sealed.slice(KEY_BYTES, sealed.length()).toArray(),
                            null,
                            null,
                            null)));
        } catch (InvalidCipherTextException | IllegalArgumentException | IllegalStateException e) {
            return Optional.empty();
        }
    }

    private static HPKE hpke() {
        return new HPKE(HPKE.mode_base, HPKE.kem_X25519_SHA256, HPKE.kdf_HKDF_SHA256, HPKE.aead_AES_GCM256);
    }
}
