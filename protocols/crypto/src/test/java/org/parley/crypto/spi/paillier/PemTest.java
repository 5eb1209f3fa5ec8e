package org.parley.crypto.spi.paillier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.interfaces.RSAKey;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.junit.jupiter.api.Test;
import org.parley.crypto.paillier.PaillierPrivateKey;
import org.parley.crypto.paillier.PaillierPublicKey;

class PemTest {
    private static final KeyPair RSA = generate("RSA", 2048);
    private static final String PKCS8 = pem("PRIVATE KEY", RSA.getPrivate().getEncoded());

    private static KeyPair generate(String algorithm, int bits) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(bits);
            return generator.generateKeyPair();
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    private static String pem(String type, byte[] der) {
        return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
                .formatted(type, Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der), type);
    }

    @Test
    void everyFormOfAnRsaKeyGivesTheSamePaillierKey() throws IOException {
        byte[] pkcs1 = PrivateKeyInfo.getInstance(RSA.getPrivate().getEncoded())
                .getPrivateKey()
                .getOctets();
        byte[] bare = SubjectPublicKeyInfo.getInstance(RSA.getPublic().getEncoded())
                .parsePublicKey()
                .getEncoded();
        List<String> secret = List.of(
                PKCS8,
                pem("RSA PRIVATE KEY", pkcs1),
                "\uFEFF" + PKCS8.replace("\n", " \r\n"),
                PKCS8.indent(4),
                PKCS8.indent(4).replace(' ', '\u00A0'),
                PKCS8.replace('\n', ' '),
                "KEY=\"" + PKCS8.replace("\n", "\\n") + "\"",
                pem("RSA PUBLIC KEY", bare) + PKCS8,
                "Bag Attributes\n" + pem("CERTIFICATE", new byte[3]) + PKCS8);
        for (String open :
                List.of(PKCS8, pem("PUBLIC KEY", RSA.getPublic().getEncoded()), pem("RSA PUBLIC KEY", bare))) {
            PaillierPublicKey key = PaillierPublicKey.fromPem(open);
            BigInteger ciphertext = key.encrypt(BigInteger.TEN);

            assertThat(key.modulus()).isEqualTo(((RSAKey) RSA.getPublic()).getModulus());
            assertThat(secret)
                    .allSatisfy(
                            text -> assertThat(PaillierPrivateKey.fromPem(text).decrypt(ciphertext))
                                    .isEqualTo(10));
        }
    }

    @Test
    void aFileThatHoldsNoUsableKeyIsRefusedWithTheCause() {
        Map.of(
                        "hello",
                        "no key in PEM form",
                        pem("PUBLIC KEY", RSA.getPublic().getEncoded()),
                        "only a public key",
                        pem("ENCRYPTED PRIVATE KEY", new byte[9]),
                        "passphrase",
                        pem("OPENSSH PRIVATE KEY", new byte[9]),
                        "ssh-keygen",
                        pem("PRIVATE KEY", generate("EC", 256).getPrivate().getEncoded()),
                        "not an RSA key",
                        pem("PRIVATE KEY", generate("RSA", 1024).getPrivate().getEncoded()),
                        "not 1024",
                        pem("PRIVATE KEY", new byte[9]),
                        "damaged",
                        PKCS8.substring(0, 500),
                        "damaged")
                .forEach((text, cause) -> assertThatThrownBy(() -> PaillierPrivateKey.fromPem(text))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(cause));
    }
}
