package org.parley.l1.internal.library;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.parley.api.Codec;
import org.parley.crypto.paillier.PaillierPrivateKey;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.paillier.DamgardJurik;
import org.parley.l1.PrivateKey;
import org.parley.l1.PublicKey;

/** Paillier and Damgård-Jurik keys as L1 values. An encoded key starts with the byte s. */
final class PaillierKeys {
    static final String SCHEME = "Damgård-Jurik";

    private PaillierKeys() {}

    static final class Public implements PublicKey {
        private final BigInteger n;
        private final int degree;
        private final DamgardJurik scheme;

        Public(BigInteger n, int degree) {
            this.n = n;
            this.degree = degree;
            this.scheme = new DamgardJurik(n, degree);
        }

        static Public decode(byte[] encoded) {
            return new Public(new BigInteger(rest(encoded)), encoded[0]);
        }

        @Override
        public String scheme() {
            return SCHEME;
        }

        @Override
        public BigInteger plaintextModulus() {
            return scheme.plaintextModulus();
        }

        @Override
        public BigInteger ciphertextModulus() {
            return scheme.ciphertextModulus();
        }

        @Override
        public BigInteger embed(BigInteger plaintext) {
            return scheme.embed(plaintext);
        }

        @Override
        public BigInteger encrypt(BigInteger plaintext, BigInteger seed) {
            return scheme.encrypt(plaintext, new Seed(seed.toByteArray()));
        }

        @Override
        public byte[] encoded() {
            return org.bouncycastle.util.Arrays.prepend(n.toByteArray(), (byte) degree);
        }
    }

    static final class Private implements PrivateKey {
        private final org.parley.crypto.spi.paillier.PaillierPrimes primes;
        private final Public key;

        Private(PaillierPrivateKey primes, int degree) {
            this.primes = (org.parley.crypto.spi.paillier.PaillierPrimes) primes;
            this.key = new Public(primes.publicKey().modulus(), degree);
        }

        static Private decode(byte[] encoded) {
            ByteBuffer rest = ByteBuffer.wrap(rest(encoded));
            int bits = rest.getInt();
            return new Private(
                    PaillierPrivateKey.decode(Codec.bytes(rest.remaining()).read(rest), bits), encoded[0]);
        }

        @Override
        public PublicKey publicKey() {
            return key;
        }

        @Override
        public BigInteger decrypt(BigInteger ciphertext) {
            return key.scheme.decrypt(primes, ciphertext);
        }

        @Override
        public BigInteger encrypt(BigInteger plaintext, BigInteger seed) {
            return key.degree > 1
                    ? key.encrypt(plaintext, seed)
                    : primes.encrypt(
                            plaintext,
                            new Seed(seed.toByteArray())
                                    .bits(primes.publicKey().exponentBits(), 1)
                                    .get(0));
        }

        @Override
        public byte[] encoded() {
            byte[] encoded = primes.encoded();
            return ByteBuffer.allocate(1 + Integer.BYTES + encoded.length)
                    .put((byte) key.degree)
                    .putInt(key.n.bitLength())
                    .put(encoded)
                    .array();
        }
    }

    private static byte[] rest(byte[] encoded) {
        Basics.require(encoded.length > 1, "a key is too short");
        return Arrays.copyOfRange(encoded, 1, encoded.length);
    }
}
