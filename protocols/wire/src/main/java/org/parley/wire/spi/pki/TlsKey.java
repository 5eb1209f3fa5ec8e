package org.parley.wire.spi.pki;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.spec.PKCS8EncodedKeySpec;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.crypto.signers.DSADigestSigner;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.util.BigIntegers;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/** A pair of the P-256 keys that certificates are issued for. Every platform's TLS speaks that curve. */
public final class TlsKey {
    public static final int SECRET_BYTES = 32;

    private final Bytes pkcs8;
    private final TlsPublicKey publicKey;

    private TlsKey(Bytes pkcs8, TlsPublicKey publicKey) {
        this.pkcs8 = pkcs8;
        this.publicKey = publicKey;
    }

    public static TlsKey generate() {
        BigInteger largest = TlsPublicKey.curve().getN().subtract(BigInteger.ONE);
        return of(BigIntegers.createRandomInRange(BigInteger.ONE, largest, new SecureRandom()));
    }

    /** The pair with that {@link #secret}. */
    public static TlsKey fromSecret(Bytes secret) {
        BigInteger scalar =
                new BigInteger(1, secret.ofLength(SECRET_BYTES, "a TLS key").toArray());
        if (scalar.signum() == 0 || scalar.compareTo(TlsPublicKey.curve().getN()) >= 0) {
            throw Refusal.malformed("a TLS key is damaged");
        }
        return of(scalar);
    }

    private static TlsKey of(BigInteger scalar) {
        try {
            PrivateKeyInfo info =
                    new PrivateKeyInfo(TlsPublicKey.KEY_ALGORITHM, new ECPrivateKey(8 * SECRET_BYTES, scalar));
            return new TlsKey(
                    Bytes.of(info.getEncoded(ASN1Encoding.DER)),
                    TlsPublicKey.of(new FixedPointCombMultiplier()
                            .multiply(TlsPublicKey.curve().getG(), scalar)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static TlsKey from(Fields fields) {
        TlsKey key = new TlsKey(fields.bytes("private"), new TlsPublicKey(fields.bytes("public")));
        key.scalar();
        return key;
    }

    /** Holds the private key. */
    public Fields toFields() {
        return new Fields().put("private", pkcs8).put("public", publicKey.encoded());
    }

    public TlsPublicKey publicKey() {
        return publicKey;
    }

    /** The private scalar, from which the whole pair follows. */
    public Bytes secret() {
        return Bytes.of(BigIntegers.asUnsignedByteArray(SECRET_BYTES, scalar()));
    }

    /** ECDSA with SHA-256, in DER. */
    public Bytes sign(Bytes message) {
        DSADigestSigner ecdsa = TlsPublicKey.ecdsa();
        ecdsa.init(
                true,
                new ParametersWithRandom(
                        new ECPrivateKeyParameters(scalar(), TlsPublicKey.curve()), new SecureRandom()));
        ecdsa.update(message.toArray(), 0, message.length());
        return Bytes.of(ecdsa.generateSignature());
    }

    /** Signs one certificate, or one request for a certificate. */
    ContentSigner signer() {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        return new ContentSigner() {
            @Override
            public AlgorithmIdentifier getAlgorithmIdentifier() {
                return TlsPublicKey.SIGNATURE_ALGORITHM;
            }

            @Override
            public OutputStream getOutputStream() {
                return content;
            }

            @Override
            public byte[] getSignature() {
                return sign(Bytes.of(content.toByteArray())).toArray();
            }
        };
    }

    /** The private key as the platform's TLS takes it. */
    public PrivateKey forTls() {
        try {
            return KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(pkcs8.toArray()));
        } catch (GeneralSecurityException e) {
            throw Refusal.malformed("a TLS key is damaged", e);
        }
    }

    private BigInteger scalar() {
        try {
            return ECPrivateKey.getInstance(
                            PrivateKeyInfo.getInstance(pkcs8.toArray()).parsePrivateKey())
                    .getKey();
        } catch (IOException | RuntimeException e) {
            // The parser's message may quote the key, so it is not passed on.
            throw Refusal.malformed("a TLS key is damaged");
        }
    }
}
