package org.parley.wire.spi.pki;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/** The P-256 keys that certificates are issued for. Every platform's TLS speaks that curve. */
public final class TlsKeys {
    private TlsKeys() {}

    public static KeyPair generate() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This platform lacks the curve P-256.", e);
        }
    }

    public static Fields toFields(KeyPair pair) {
        return new Fields()
                .put("private", Bytes.of(pair.getPrivate().getEncoded()))
                .put("public", Bytes.of(pair.getPublic().getEncoded()));
    }

    public static KeyPair from(Fields fields) {
        try {
            return new KeyPair(
                    publicKey(fields.bytes("public").toArray()),
                    KeyFactory.getInstance("EC")
                            .generatePrivate(new PKCS8EncodedKeySpec(
                                    fields.bytes("private").toArray())));
        } catch (GeneralSecurityException e) {
            throw Refusal.malformed("a TLS key is damaged", e);
        }
    }

    /** Signs certificates and requests for them. */
    public static ContentSigner signer(PrivateKey key) {
        try {
            return new JcaContentSignerBuilder("SHA256withECDSA").build(key);
        } catch (OperatorCreationException e) {
            throw new IllegalStateException("This platform lacks ECDSA.", e);
        }
    }

    static PublicKey publicKey(byte[] encoded) throws GeneralSecurityException {
        return KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(encoded));
    }
}
