package org.parley.wire.spi.pki;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.time.Instant;
import java.util.List;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.junit.jupiter.api.Test;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/** Holds the keys, signatures and dates against the platform's own. */
class TlsKeyTest {
    private static final Bytes MESSAGE = Bytes.utf8("message");

    @Test
    void aPairThatThePlatformMadeIsTheSameAfterItsSecretAloneWasKept() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        KeyPair theirs = generator.generateKeyPair();
        TlsKey stored = TlsKey.from(new Fields()
                .put("private", Bytes.of(theirs.getPrivate().getEncoded()))
                .put("public", Bytes.of(theirs.getPublic().getEncoded())));
        TlsKey ours = TlsKey.fromSecret(stored.secret());
        assertThat(ours.publicKey()).isEqualTo(stored.publicKey());

        Signature platform = Signature.getInstance("SHA256withECDSA");
        platform.initVerify(theirs.getPublic());
        platform.update(MESSAGE.toArray());
        assertThat(platform.verify(ours.sign(MESSAGE).toArray())).isTrue();
        platform.initSign(ours.forTls());
        platform.update(MESSAGE.toArray());
        Bytes signature = Bytes.of(platform.sign());
        assertThat(ours.publicKey().verifies(MESSAGE, signature)).isTrue();
        assertThat(ours.publicKey().verifies(Bytes.utf8("massage"), signature)).isFalse();
        assertThat(TlsKey.generate().publicKey().verifies(MESSAGE, signature)).isFalse();
    }

    @Test
    void aKeyInAnotherSpellingSignsNothingSoThatItCannotGetASecondId() {
        TlsKey key = TlsKey.generate();
        byte[] compressed = TlsPublicKey.curve()
                .getCurve()
                .decodePoint(key.publicKey().info().getPublicKeyData().getOctets())
                .getEncoded(true);
        assertThat(TlsPublicKey.of(new SubjectPublicKeyInfo(TlsPublicKey.KEY_ALGORITHM, compressed))
                        .verifies(MESSAGE, key.sign(MESSAGE)))
                .isFalse();
    }

    @Test
    void aSecretOutsideTheCurvesOrderIsRefused() {
        for (String digit : List.of("0", "f")) {
            assertThatThrownBy(() -> TlsKey.fromSecret(Bytes.fromHex(digit.repeat(64))))
                    .hasMessageContaining("damaged");
        }
    }

    @Test
    void certificatesAreReadAsThePlatformReadsThemOnBothSidesOf2050() throws Exception {
        for (String now : List.of("1969-06-01T00:00:00Z", "2019-12-31T23:59:59Z", "2026-12-29T12:34:56Z")) {
            Certificate certificate = Authority.create(Instant.parse(now)).certificate();
            assertThat(certificate.expiry())
                    .isEqualTo(certificate.x509().getNotAfter().toInstant());
            certificate.requireValidAt(certificate.x509().getNotBefore().toInstant());
            assertThatThrownBy(() -> certificate.requireValidAt(
                            certificate.x509().getNotBefore().toInstant().minusSeconds(1)))
                    .hasMessageContaining("valid from");
            certificate.x509().verify(certificate.x509().getPublicKey());
        }
    }
}
