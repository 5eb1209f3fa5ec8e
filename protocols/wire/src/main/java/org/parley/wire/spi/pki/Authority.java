package org.parley.wire.spi.pki;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;

/** An installation's certificate authority. It signs what it is given: the keyserver decides who gets what. */
public final class Authority {
    private static final Subject SELF = Subject.service(Role.AUTHORITY);
    private static final int SERIAL_BYTES = 16;

    /** Certificates start this much early, for devices whose clock or time zone is wrong. */
    private static final Duration CLOCK_SKEW = Duration.ofDays(1);

    private final TlsKey keys;
    private final Certificate certificate;

    private Authority(TlsKey keys, Certificate certificate) {
        this.keys = keys;
        this.certificate = certificate;
    }

    public static Authority create(Instant now) {
        TlsKey keys = TlsKey.generate();
        return new Authority(keys, sign(keys, SELF, keys.publicKey(), now));
    }

    public static Authority from(Fields fields) {
        return new Authority(TlsKey.from(fields.fields("keys")), Certificate.parse(fields.bytes("certificate")));
    }

    /** Holds the private key. */
    public Fields toFields() {
        return new Fields().put("keys", keys.toFields()).put("certificate", certificate.encoded());
    }

    public Certificate certificate() {
        return certificate;
    }

    public Certificate issue(Subject subject, TlsPublicKey key, Instant now) {
        if (subject.role() == Role.AUTHORITY) {
            throw new IllegalArgumentException("An installation has one authority.");
        }
        return sign(keys, subject, key, now);
    }

    /** A fresh certificate for keys that are at hand. */
    public Credentials credentials(Subject subject, TlsKey own, Instant now) {
        return new Credentials(own, issue(subject, own.publicKey(), now), certificate);
    }

    /** The page of the revocation list that follows number {@code after}. */
    public Revocations revocations(long after, long upTo, List<UserId> users) {
        return Revocations.sign(after, upTo, users, keys);
    }

    public Succession succession(UserId ended, Optional<UserId> successor) {
        return Succession.sign(ended, successor, keys);
    }

    private static Duration life(Role role) {
        return Duration.ofDays(
                switch (role) {
                    case AUTHORITY -> 30 * 365;
                    case USER -> 365;
                    case KEYSERVER, RELAY -> 90;
                });
    }

    private static Certificate sign(TlsKey issuer, Subject subject, TlsPublicKey key, Instant now) {
        Role role = subject.role();
        X509v3CertificateBuilder builder = new X509v3CertificateBuilder(
                SELF.name(),
                new BigInteger(1, Bytes.random(SERIAL_BYTES).toArray()),
                Date.from(now.minus(CLOCK_SKEW)),
                Date.from(now.plus(life(role))),
                subject.name(),
                key.info());
        try {
            if (role == Role.AUTHORITY) {
                builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                        .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign | KeyUsage.cRLSign));
            } else {
                KeyPurposeId purpose =
                        role == Role.USER ? KeyPurposeId.id_kp_clientAuth : KeyPurposeId.id_kp_serverAuth;
                builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                        .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                        .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(purpose));
            }
            Optional<GeneralNames> names = subject.alternativeNames();
            if (names.isPresent()) {
                builder.addExtension(Extension.subjectAlternativeName, false, names.get());
            }
            return Certificate.parse(Bytes.of(builder.build(issuer.signer()).getEncoded()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
