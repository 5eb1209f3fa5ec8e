package org.parley.wire.spi.pki;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.bouncycastle.asn1.pkcs.CertificationRequest;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.pkcs.PKCS10CertificationRequest;
import org.bouncycastle.pkcs.PKCS10CertificationRequestBuilder;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;

/** A PKCS #10 request whose signature has been checked: its sender holds the private half of {@code key}. */
public record SigningRequest(Subject subject, TlsPublicKey key) {
    /** The DER encoding of a request for these keys. */
    public static Bytes create(Subject subject, TlsKey keys) {
        PKCS10CertificationRequestBuilder builder = new PKCS10CertificationRequestBuilder(
                subject.name(), keys.publicKey().info());
        try {
            Optional<GeneralNames> names = subject.alternativeNames();
            if (names.isPresent()) {
                builder.addAttribute(
                        PKCSObjectIdentifiers.pkcs_9_at_extensionRequest,
                        new Extensions(Extension.create(Extension.subjectAlternativeName, false, names.get())));
            }
            return Bytes.of(builder.build(keys.signer()).getEncoded());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static SigningRequest parse(Bytes der) {
        try {
            PKCS10CertificationRequest request = new PKCS10CertificationRequest(Certificate.bounded(der));
            SubjectPublicKeyInfo info = request.getSubjectPublicKeyInfo();
            if (!SECObjectIdentifiers.secp256r1.equals(info.getAlgorithm().getParameters())) {
                throw Refusal.malformed("a certificate request must be for a key on P-256");
            }
            TlsPublicKey key = TlsPublicKey.of(info);
            CertificationRequest signed = request.toASN1Structure();
            if (!key.verifies(
                    signed.getCertificationRequestInfo(), signed.getSignatureAlgorithm(), signed.getSignature())) {
                throw Refusal.malformed("the certificate request is not signed with its own key");
            }
            return new SigningRequest(Subject.from(request.getSubject(), request.getRequestedExtensions(), key), key);
        } catch (Refusal e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The ASN.1 parser reports damage with several kinds of unchecked exception.
            throw Refusal.malformed("not a PKCS #10 certificate request", e);
        }
    }
}
