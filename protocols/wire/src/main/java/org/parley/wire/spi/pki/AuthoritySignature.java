package org.parley.wire.spi.pki;

import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import org.parley.wire.spi.Bytes;

/** The certificate authority's signature on a statement that is no certificate. */
final class AuthoritySignature {
    private static final String ALGORITHM = "SHA256withECDSA";

    private AuthoritySignature() {}

    static Bytes sign(Bytes digest, PrivateKey authority) {
        try {
            Signature signer = Signature.getInstance(ALGORITHM);
            signer.initSign(authority);
            signer.update(digest.toArray());
            return Bytes.of(signer.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This platform lacks ECDSA.", e);
        }
    }

    static boolean verifies(Bytes digest, Bytes signature, Certificate authority) {
        try {
            Signature verifier = Signature.getInstance(ALGORITHM);
            verifier.initVerify(authority.x509().getPublicKey());
            verifier.update(digest.toArray());
            return verifier.verify(signature.toArray());
        } catch (GeneralSecurityException e) {
            // A signature that cannot be parsed is as wrong as any other.
            return false;
        }
    }
}
