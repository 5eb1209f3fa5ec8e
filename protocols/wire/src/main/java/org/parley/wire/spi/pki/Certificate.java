package org.parley.wire.spi.pki;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import org.bouncycastle.cert.X509CertificateHolder;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;

/** An X.509 certificate of a Parley installation. Parsing one says nothing of who issued it: see {@link #issuedBy}. */
public final class Certificate {
    private static final int MAX_BYTES = 4096;

    private final Bytes encoded;
    private final X509Certificate x509;
    private final Subject subject;

    private Certificate(Bytes encoded, X509Certificate x509, Subject subject) {
        this.encoded = encoded;
        this.x509 = x509;
        this.subject = subject;
    }

    public static Certificate parse(Bytes der) {
        try {
            X509CertificateHolder holder = new X509CertificateHolder(bounded(der));
            X509Certificate x509 = (X509Certificate) CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(der.toArray()));
            return new Certificate(
                    der, x509, Subject.from(holder.getSubject(), holder.getExtensions(), x509.getPublicKey()));
        } catch (Refusal e) {
            throw e;
        } catch (IOException | CertificateException | RuntimeException e) {
            // The ASN.1 parser reports damage with several kinds of unchecked exception.
            throw Refusal.malformed("not an X.509 certificate", e);
        }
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
        try {
            x509.verify(authority.x509.getPublicKey());
        } catch (GeneralSecurityException e) {
            throw new Refusal(Refusal.Code.UNTRUSTED, "The certificate is from another certificate authority.", e);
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
        if (now.isBefore(x509.getNotBefore().toInstant()) || now.isAfter(expiry())) {
            throw new Refusal(
                    Refusal.Code.UNTRUSTED,
                    "The certificate is valid from " + x509.getNotBefore().toInstant() + " to " + expiry()
                            + ", but the clock says " + now + ".");
        }
    }

    /** Whether less than a third of its life is left. */
    public boolean dueForRenewal(Instant now) {
        Duration life = Duration.between(x509.getNotBefore().toInstant(), expiry());
        return now.isAfter(expiry().minus(life.dividedBy(3)));
    }

    public Instant expiry() {
        return x509.getNotAfter().toInstant();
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

    public X509Certificate x509() {
        return x509;
    }
}
