package org.parley.l1;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Optional;

/** A library as a user would add one, with a scheme that is only good for showing that keys travel. */
public final class Extras implements Library {
    private record Transparent(BigInteger plaintextModulus) implements PublicKey {
        @Override
        public String scheme() {
            return "transparent";
        }

        @Override
        public BigInteger ciphertextModulus() {
            return plaintextModulus.pow(2);
        }

        @Override
        public BigInteger embed(BigInteger plaintext) {
            return plaintext.multiply(plaintextModulus).add(ONE);
        }

        @Override
        public BigInteger encrypt(BigInteger plaintext, BigInteger seed) {
            return embed(plaintext);
        }

        @Override
        public byte[] encoded() {
            return plaintextModulus.toByteArray();
        }
    }

    @Override
    public Optional<PublicKey> readPublicKey(String scheme, byte[] encoded) {
        return scheme.equals("transparent") ? Optional.of(new Transparent(new BigInteger(encoded))) : Optional.empty();
    }

    public static PublicKey transparentKey(BigInteger modulus) {
        return new Transparent(modulus);
    }

    public static BigInteger gcd(BigInteger a, BigInteger b) {
        return a.gcd(b);
    }

    public static String javaType(Object value) {
        return value.getClass().getSimpleName();
    }

    public static int swap(Player player, int value) {
        player.send(0, "swap", value);
        return player.read(int.class, "swap");
    }
}
