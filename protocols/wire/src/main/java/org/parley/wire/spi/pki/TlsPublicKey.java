package org.parley.wire.spi.pki;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1Object;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.DSADigestSigner;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.math.ec.ECPoint;
import org.parley.wire.spi.Bytes;

/**
 * The public half of a {@link TlsKey}.
 *
 * @param encoded a SubjectPublicKeyInfo in DER, which ids are hashed from
 */
public record TlsPublicKey(Bytes encoded) {
    static final AlgorithmIdentifier KEY_ALGORITHM =
            new AlgorithmIdentifier(X9ObjectIdentifiers.id_ecPublicKey, SECObjectIdentifiers.secp256r1);
    static final AlgorithmIdentifier SIGNATURE_ALGORITHM =
            new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256);

    /** Loaded on first use, which a client that only reads its vault never comes to. */
    private static final class P256 {
        static final ECDomainParameters CURVE = new ECDomainParameters(CustomNamedCurves.getByName("secp256r1"));
    }

    static ECDomainParameters curve() {
        return P256.CURVE;
    }

    static DSADigestSigner ecdsa() {
        return new DSADigestSigner(new ECDSASigner(), new SHA256Digest());
    }

    static TlsPublicKey of(ECPoint point) {
        return of(new SubjectPublicKeyInfo(KEY_ALGORITHM, point.getEncoded(false)));
    }

    static TlsPublicKey of(SubjectPublicKeyInfo info) {
        try {
            return new TlsPublicKey(Bytes.of(info.getEncoded(ASN1Encoding.DER)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    SubjectPublicKeyInfo info() {
        return SubjectPublicKeyInfo.getInstance(encoded.toArray());
    }

    /** Whether this key has signed the body of a certificate, or of a request for one. */
    boolean verifies(ASN1Object body, AlgorithmIdentifier algorithm, ASN1BitString signature) {
        try {
            return algorithm.equals(SIGNATURE_ALGORITHM)
                    && signature.getPadBits() == 0
                    && verifies(Bytes.of(body.getEncoded(ASN1Encoding.DER)), Bytes.of(signature.getOctets()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether this key has {@linkplain TlsKey#sign signed} the message. Only an uncompressed point of P-256 signs anything. */
    public boolean verifies(Bytes message, Bytes signature) {
        try {
            ECPoint point =
                    curve().getCurve().decodePoint(info().getPublicKeyData().getOctets());
            DSADigestSigner ecdsa = ecdsa();
            ecdsa.init(false, new ECPublicKeyParameters(point, curve()));
            ecdsa.update(message.toArray(), 0, message.length());
            return of(point).equals(this) && ecdsa.verifySignature(signature.toArray());
        } catch (RuntimeException e) {
            // The parsers report a damaged key with several kinds of unchecked exception.
            return false;
        }
    }
}
