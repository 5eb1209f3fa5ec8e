package org.parley.wire.spi.pki;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1UTCTime;
import org.bouncycastle.asn1.x509.Time;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;

/** An X.509 certificate of a Parley installation. Parsing one says nothing of who issued it: see {@link #issuedBy}. */
public final class Certificate {
    private static final int MAX_BYTES = 4096;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuuMMddHHmmss'Z'", Locale.ROOT);

    private final Bytes encoded;
    private final org.bouncycastle.asn1.x509.Certificate structure;
    private final Subject subject;
    private final Instant start;
    private final Instant expiry;

    private Certificate(Bytes encoded, org.bouncycastle.asn1.x509.Certificate structure) throws IOException {
        this.encoded = encoded;
        this.structure = structure;
        this.subject = Subject.from(
                structure.getSubject(), structure.getTBSCertificate().getExtensions(), key());
        this.start = instant(structure.getStartDate());
        this.expiry = instant(structure.getEndDate());
    }

    public static Certificate parse(Bytes der) {
        try {
            org.bouncycastle.asn1.x509.Certificate structure =
                    org.bouncycastle.asn1.x509.Certificate.getInstance(ASN1Primitive.fromByteArray(bounded(der)));
            if (!Bytes.of(structure.getEncoded(ASN1Encoding.DER)).equals(der)) {
                throw Refusal.malformed("not an X.509 certificate");
            }
            return new Certificate(der, structure);
        } catch (Refusal e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The ASN.1 parser reports damage with several kinds of unchecked exception.
            throw Refusal.malformed("not an X.509 certificate", e);
        }
    }

    /** From its digits, since the library's own dates need time zone classes that a browser lacks. RFC 5280, 4.1.2.5. */
    private static Instant instant(Time time) throws IOException {
        byte[] der = time.getEncoded(ASN1Encoding.DER);
        String digits = new String(der, 2, der.length - 2, US_ASCII);
        String century = time.toASN1Primitive() instanceof ASN1UTCTime ? (digits.charAt(0) < '5' ? "20" : "19") : "";
        return LocalDateTime.parse(century + digits, TIME).toInstant(ZoneOffset.UTC);
    }

    public static Certificate of(java.security.cert.Certificate presented) {
        try {
            return parse(Bytes.of(presented.getEncoded()));
        } catch (CertificateException e) {
            throw Refusal.malformed("not an X.509 certificate", e);
        }
    }

    static byte[] bounded(Bytes der) {
        if (der.length() > MAX_BYTES) {
            throw Refusal.malformed("a certificate or request is over " + MAX_BYTES + " bytes");
        }
        return der.toArray();
    }

    /**
     * This certificate, if {@code authority} issued it for {@code role}. Its dates are not checked, since a log's old
     * entries stay valid after their sender's certificate has lapsed.
     */
    public Certificate issuedBy(Certificate authority, Role role) {
        if (!authority
                .key()
                .verifies(structure.getTBSCertificate(), structure.getSignatureAlgorithm(), structure.getSignature())) {
            throw new Refusal(Refusal.Code.UNTRUSTED, "The certificate is from another certificate authority.");
        }
        if (role() != role) {
            throw new Refusal(
                    Refusal.Code.UNTRUSTED,
                    "The certificate is a " + role().wireName() + "'s, not a " + role.wireName() + "'s.");
        }
        return this;
    }

    /** Refuses this certificate outside its dates. */
    public void requireValidAt(Instant now) {
        if (now.isBefore(start) || now.isAfter(expiry())) {
            throw new Refusal(
                    Refusal.Code.UNTRUSTED,
                    "The certificate is valid from " + start + " to " + expiry() + ", but the clock says " + now + ".");
        }
    }

    /** Whether less than a third of its life is left. */
    public boolean dueForRenewal(Instant now) {
        Duration life = Duration.between(start, expiry());
        return now.isAfter(expiry().minus(life.dividedBy(3)));
    }

    public Instant expiry() {
        return expiry;
    }

    public Role role() {
        return subject.role();
    }

    /** The user whose certificate this is. */
    public Person person() {
        return subject.person()
                .orElseThrow(() -> new Refusal(Refusal.Code.UNTRUSTED, "The certificate is not a user's."));
    }

    public Bytes encoded() {
        return encoded;
    }

    public Bytes fingerprint() {
        return encoded.sha256();
    }

    /** The key that is certified. */
    public TlsPublicKey key() {
        return TlsPublicKey.of(structure.getSubjectPublicKeyInfo());
    }

    /** As the platform's TLS takes it. */
    public X509Certificate x509() {
        try {
            return (X509Certificate) CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(encoded.toArray()));
        } catch (CertificateException e) {
            throw Refusal.malformed("not an X.509 certificate", e);
        }
    }
}
