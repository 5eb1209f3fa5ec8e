package org.parley.wire.spi.pki;

import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.parley.wire.spi.Bytes;

/** An Ed25519 key. Every signature is bound to a purpose, so one made for one use is worthless for another. */
public final class SigningKey {
    public static final int KEY_BYTES = Ed25519.PUBLIC_KEY_SIZE;

    private final Ed25519PrivateKeyParameters key;

    /** The key that belongs to a secret seed. */
    public SigningKey(Bytes seed) {
        this.key =
                new Ed25519PrivateKeyParameters(Bytes.hash("signing-key", seed).toArray());
    }

    public Bytes publicKey() {
        return Bytes.of(key.generatePublicKey().getEncoded());
    }

    public Bytes sign(String purpose, Bytes message) {
        byte[] digest = Bytes.hash(purpose, message).toArray();
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        key.sign(Ed25519.Algorithm.Ed25519, null, digest, 0, digest.length, signature, 0);
        return Bytes.of(signature);
    }

    public static boolean verifies(Bytes publicKey, String purpose, Bytes message, Bytes signature) {
        byte[] digest = Bytes.hash(purpose, message).toArray();
        return publicKey.length() == KEY_BYTES
                && signature.length() == Ed25519.SIGNATURE_SIZE
                && Ed25519.verify(signature.toArray(), 0, publicKey.toArray(), 0, digest, 0, digest.length);
    }
}
