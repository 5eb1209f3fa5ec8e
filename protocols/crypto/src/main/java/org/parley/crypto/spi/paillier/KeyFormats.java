package org.parley.crypto.spi.paillier;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import org.bouncycastle.util.BigIntegers;

/**
 * A public key is a version byte, a byte for the variant, N and x. A private key is its public key, a byte that says
 * whether it is long-lived, p, and the orders of h modulo p² and q². Every number is as long as N.
 */
public final class KeyFormats {
    private static final byte VERSION = 1;
    private static final int MIN_BITS = 2048;
    private static final int MAX_BITS = 8192;

    private KeyFormats() {}

    public static int checkSize(int keyBits) {
        if (keyBits < MIN_BITS || keyBits > MAX_BITS) {
            throw new IllegalArgumentException(
                    "A Paillier key takes " + MIN_BITS + " to " + MAX_BITS + " bits, not " + keyBits + ".");
        }
        return keyBits;
    }

    public static int publicBytes(int keyBits) {
        return 2 + 2 * numberBytes(keyBits);
    }

    public static int privateBytes(int keyBits) {
        return publicBytes(keyBits) + 1 + 3 * numberBytes(keyBits);
    }

    static byte[] write(PaillierModulus key) {
        int bits = key.modulus().bitLength();
        ByteBuffer out = ByteBuffer.allocate(publicBytes(bits));
        out.put(VERSION).put((byte) (key.isSubgroup() ? 1 : 0));
        put(out, bits, key.modulus(), key.root());
        return out.array();
    }

    static byte[] write(PaillierPrimes key) {
        int bits = key.publicKey().modulus().bitLength();
        ByteBuffer out = ByteBuffer.allocate(privateBytes(bits));
        out.put(write(key.publicKey())).put((byte) (key.longLived ? 1 : 0));
        put(out, bits, key.p.prime, key.p.order, key.q.order);
        return out.array();
    }

    public static PaillierModulus readPublic(byte[] encoded, int keyBits) {
        require(encoded.length == publicBytes(keyBits), "the key is not one of " + keyBits + " bits");
        return readPublic(ByteBuffer.wrap(encoded), keyBits);
    }

    public static PaillierPrimes readPrivate(byte[] encoded, int keyBits) {
        require(encoded.length == privateBytes(keyBits), "the key is not one of " + keyBits + " bits");
        ByteBuffer in = ByteBuffer.wrap(encoded);
        PaillierModulus key = readPublic(in, keyBits);
        boolean longLived = flag(in);
        BigInteger p = number(in, keyBits);
        List<BigInteger> orders = List.of(number(in, keyBits), number(in, keyBits));
        require(p.compareTo(ONE) > 0 && key.modulus().mod(p).signum() == 0, "the key is damaged");
        List<BigInteger> primes = List.of(p, key.modulus().divide(p));
        for (int i = 0; i < 2; i++) {
            BigInteger order = orders.get(i);
            require(order.signum() > 0 && primes.get(i).mod(order).equals(ONE), "the key is damaged");
        }
        return new PaillierPrimes(key, primes, orders, longLived);
    }

    private static PaillierModulus readPublic(ByteBuffer in, int keyBits) {
        require(in.get() == VERSION, "the key is not in format version " + VERSION);
        boolean subgroup = flag(in);
        BigInteger n = number(in, keyBits);
        BigInteger x = number(in, keyBits);
        require(n.bitLength() == keyBits && n.testBit(0), "the modulus is not an odd number of " + keyBits + " bits");
        require(x.compareTo(ONE) > 0 && x.compareTo(n) < 0, "the key's base is out of range");
        return new PaillierModulus(n, x, subgroup);
    }

    private static void put(ByteBuffer out, int keyBits, BigInteger... numbers) {
        for (BigInteger number : numbers) {
            out.put(BigIntegers.asUnsignedByteArray(numberBytes(keyBits), number));
        }
    }

    private static BigInteger number(ByteBuffer in, int keyBits) {
        byte[] bytes = new byte[numberBytes(keyBits)];
        in.get(bytes);
        return new BigInteger(1, bytes);
    }

    private static boolean flag(ByteBuffer in) {
        byte flag = in.get();
        require(flag == 0 || flag == 1, "the key is damaged");
        return flag == 1;
    }

    private static int numberBytes(int keyBits) {
        return (keyBits + Byte.SIZE - 1) / Byte.SIZE;
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
