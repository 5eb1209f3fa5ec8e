package org.parley.crypto.spi.threshold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.parley.crypto.spi.threshold.ThresholdShare.take;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bouncycastle.util.BigIntegers;
import org.parley.crypto.Cryptosystem;
import org.parley.crypto.spi.Group;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.threshold.ThresholdShare.Seat;

/**
 * Deals and reads key shares. A share is laid out as version (1 byte), hash of the scheme's name, key size, party,
 * parties and threshold (2 bytes each), public key, verification key, path in the {@link Roster}, secret, and a hash of
 * all these.
 */
public abstract class ThresholdScheme<E> implements Cryptosystem {
    private static final int VERSION = 1;
    private static final int MAX_PARTIES = 1000;
    private static final int HEADER_BYTES = 1 + Hash.BYTES + 4 * Short.BYTES;

    /** A fresh key and each party's secret. */
    protected record Sharing<E>(ThresholdKey<E> key, List<BigInteger> secrets) {
        public Sharing {}

        @Override
        public String toString() {
            return "Sharing[redacted]";
        }
    }

    protected abstract Sharing<E> share(int keyBits, byte[] prepared, int parties, int threshold);

    /** Reads and validates what {@link ThresholdKey#encoded} wrote. */
    protected abstract ThresholdKey<E> readKey(int keyBits, int parties, ByteBuffer in);

    protected final void checkKeyBits(int keyBits) {
        if (!keySizes().contains(keyBits)) {
            throw new IllegalArgumentException(name() + " has keys of "
                    + keySizes().stream().map(String::valueOf).collect(joining(" or ")) + " bits, not " + keyBits
                    + ".");
        }
    }

    @Override
    public final List<byte[]> deal(int keyBits, byte[] prepared, int parties, int threshold) {
        checkKeyBits(keyBits);
        checkSeat(new Seat(1, parties, threshold));
        Sharing<E> sharing = share(keyBits, prepared, parties, threshold);
        ThresholdKey<E> key = sharing.key();
        List<byte[]> verificationKeys = Lists.map(key.timesGenerator(sharing.secrets()), key.group()::encode);
        Roster roster = new Roster(verificationKeys);
        return Lists.tabulate(parties, i -> {
            ByteBuffer header =
                    ByteBuffer.allocate(HEADER_BYTES).put((byte) VERSION).put(nameHash());
            IntStream.of(keyBits, i + 1, parties, threshold).forEach(number -> header.putShort((short) number));
            byte[] body = org.bouncycastle.util.Arrays.concatenate(new byte[][] {
                header.array(),
                key.encoded(),
                verificationKeys.get(i),
                roster.path(i + 1),
                BigIntegers.asUnsignedByteArray(
                        secretBytes(key), sharing.secrets().get(i))
            });
            return org.bouncycastle.util.Arrays.concatenate(body, checksum(body));
        });
    }

    @Override
    public final ThresholdShare<E> readShare(byte[] encoded) {
        if (encoded.length > 0 && encoded[0] != VERSION) {
            throw new IllegalArgumentException("The key share has format version " + Byte.toUnsignedInt(encoded[0])
                    + ", but this Parley reads only version " + VERSION + ".");
        }
        byte[] body = Arrays.copyOf(encoded, Math.max(0, encoded.length - Hash.BYTES));
        if (body.length < HEADER_BYTES
                || !Arrays.equals(checksum(body), Arrays.copyOfRange(encoded, body.length, encoded.length))) {
            throw new IllegalArgumentException("The key share is damaged.");
        }
        ByteBuffer in = ByteBuffer.wrap(body, 1, body.length - 1);
        if (!Arrays.equals(nameHash(), take(in, Hash.BYTES))) {
            throw new IllegalArgumentException("The key share is not one of " + name() + ".");
        }
        int keyBits = in.getShort();
        checkKeyBits(keyBits);
        Seat seat = checkSeat(new Seat(in.getShort(), in.getShort(), in.getShort()));
        try {
            ThresholdKey<E> key = readKey(keyBits, seat.parties(), in);
            byte[] verificationKey = take(in, key.group().elementBytes());
            byte[] path = take(in, Roster.pathBytes(seat.parties()));
            BigInteger secret = new BigInteger(1, take(in, secretBytes(key)));
            return new ThresholdShare<>(key, seat, secret, verificationKey, path);
        } catch (java.nio.BufferUnderflowException e) {
            throw new IllegalArgumentException("The key share is too short.", e);
        }
    }

    /** The next bytes, as a number. */
    protected static BigInteger readNumber(ByteBuffer in, int length) {
        return new BigInteger(1, take(in, length));
    }

    /** The next bytes, as a validated element. */
    protected static <E> E readElement(ByteBuffer in, Group<E> group) {
        return group.decode(take(in, group.elementBytes()));
    }

    private static Seat checkSeat(Seat seat) {
        if (seat.party() < 1 || seat.party() > seat.parties() || seat.parties() > MAX_PARTIES) {
            throw new IllegalArgumentException(
                    "A key is shared by 1 to " + MAX_PARTIES + " parties, not " + seat.parties() + ".");
        }
        if (seat.threshold() < 1 || seat.threshold() > seat.parties()) {
            throw new IllegalArgumentException(
                    "The threshold must be 1 to " + seat.parties() + ", not " + seat.threshold() + ".");
        }
        return seat;
    }

    private static int secretBytes(ThresholdKey<?> key) {
        return (key.secretBits() + Byte.SIZE - 1) / Byte.SIZE;
    }

    private byte[] nameHash() {
        return new Hash("cryptosystem").add(name().getBytes(UTF_8)).finish();
    }

    private static byte[] checksum(byte[] body) {
        return new Hash("key-share").add(body).finish();
    }
}
