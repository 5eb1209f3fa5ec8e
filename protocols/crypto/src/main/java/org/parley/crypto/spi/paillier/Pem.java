package org.parley.crypto.spi.paillier;

import static java.math.BigInteger.ONE;

import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;
import org.bouncycastle.asn1.pkcs.RSAPublicKey;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.params.RSAKeyParameters;
import org.bouncycastle.crypto.params.RSAPrivateCrtKeyParameters;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.crypto.util.PublicKeyFactory;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** Takes the modulus and the primes from RSA keys as OpenSSL writes them. */
public final class Pem {
    /** A public key has no primes. */
    private record Rsa(BigInteger modulus, List<BigInteger> primes) {}

    private Pem() {}

    public static BigInteger modulus(String text) {
        return read(text).modulus();
    }

    public static PaillierPrimes privateKey(String text) {
        Rsa rsa = read(text);
        if (rsa.primes().isEmpty()) {
            throw new IllegalArgumentException("The PEM file holds only a public key.");
        }
        BigInteger p = rsa.primes().get(0);
        BigInteger q = rsa.primes().get(1);
        if (!p.multiply(q).equals(rsa.modulus())
                || p.equals(q)
                || !p.isProbablePrime(64)
                || !q.isProbablePrime(64)
                || !p.subtract(ONE).multiply(q.subtract(ONE)).gcd(rsa.modulus()).equals(ONE)) {
            throw new IllegalArgumentException("The RSA key's modulus is not a product of two suitable primes.");
        }
        return PaillierPrimes.of(p, q, true);
    }

    private static Rsa read(String text) {
        PemObject key = firstKey(text);
        if (key.getType().startsWith("ENCRYPTED") || !key.getHeaders().isEmpty()) {
            throw new IllegalArgumentException(
                    "The PEM file is under a passphrase. Take that off with `openssl pkey -in FILE`.");
        }
        if (key.getType().startsWith("OPENSSH")) {
            throw new IllegalArgumentException(
                    "The key is in OpenSSH's own form. Convert a copy with `ssh-keygen -p -m PEM -f FILE`.");
        }
        Optional<Rsa> parsed;
        try {
            parsed = parse(key.getType(), key.getContent());
        } catch (IOException | RuntimeException e) {
            throw damaged();
        }
        Rsa rsa = parsed.orElseThrow(() -> new IllegalArgumentException("The PEM file's key is not an RSA key."));
        KeyFormats.checkSize(rsa.modulus().bitLength());
        if (!rsa.modulus().testBit(0)) {
            throw damaged();
        }
        return rsa;
    }

    /** The first private key, or else the first key. */
    private static PemObject firstKey(String text) {
        List<PemObject> keys = new ArrayList<>();
        try (PemReader reader = new PemReader(new StringReader(tidy(text)))) {
            for (PemObject next = reader.readPemObject(); next != null; next = reader.readPemObject()) {
                if (next.getType().endsWith("PRIVATE KEY")) {
                    return next;
                } else if (next.getType().endsWith(" KEY")) {
                    keys.add(next);
                }
            }
        } catch (IOException | RuntimeException e) {
            throw damaged();
        }
        if (keys.isEmpty()) {
            throw new IllegalArgumentException("The text holds no key in PEM form.");
        }
        return keys.get(0);
    }

    /** A key that has been through a web page, a variable or JSON has odd spaces, no line breaks or escaped ones. */
    private static String tidy(String text) {
        return text.replaceAll("\\\\[rn]", "\n")
                .replaceAll("\\p{Zs}", " ")
                .replaceAll("-----(BEGIN|END) [A-Z0-9 ]+-----", "\n$0\n");
    }

    private static Optional<Rsa> parse(String type, byte[] der) throws IOException {
        return switch (type) {
            case "RSA PRIVATE KEY" -> {
                RSAPrivateKey key = RSAPrivateKey.getInstance(der);
                yield Optional.of(new Rsa(key.getModulus(), List.of(key.getPrime1(), key.getPrime2())));
            }
            case "RSA PUBLIC KEY" ->
                Optional.of(new Rsa(RSAPublicKey.getInstance(der).getModulus(), List.of()));
            case "PRIVATE KEY" -> from(PrivateKeyFactory.createKey(der));
            case "PUBLIC KEY" -> from(PublicKeyFactory.createKey(der));
            default -> Optional.empty();
        };
    }

    private static Optional<Rsa> from(AsymmetricKeyParameter key) {
        if (key instanceof RSAPrivateCrtKeyParameters rsa) {
            return Optional.of(new Rsa(rsa.getModulus(), List.of(rsa.getP(), rsa.getQ())));
        }
        return key instanceof RSAKeyParameters rsa
                ? Optional.of(new Rsa(rsa.getModulus(), List.of()))
                : Optional.empty();
    }

    /** Without a cause, since a parser's message might quote the key. */
    private static IllegalArgumentException damaged() {
        return new IllegalArgumentException("The PEM file is damaged.");
    }
}
