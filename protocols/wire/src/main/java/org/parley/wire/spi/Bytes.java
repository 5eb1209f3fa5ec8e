package org.parley.wire.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.parley.wire.Refusal;

/** An immutable byte string. It may hold a secret, so {@link #toString} shows only its length. */
public final class Bytes {
    public static final Bytes EMPTY = new Bytes(new byte[0]);
    public static final int DIGEST_LENGTH = 32;

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String HEX = "0123456789abcdef";

    private final byte[] data;

    private Bytes(byte[] data) {
        this.data = data;
    }

    public static Bytes of(byte[] data) {
        return new Bytes(data.clone());
    }

    public static Bytes utf8(String text) {
        return new Bytes(text.getBytes(UTF_8));
    }

    public static Bytes random(int length) {
        byte[] data = new byte[length];
        RANDOM.nextBytes(data);
        return new Bytes(data);
    }

    public static Bytes fromHex(String hex) {
        if (hex.length() % 2 != 0 || !hex.chars().allMatch(c -> HEX.indexOf(c) >= 0)) {
            throw Refusal.malformed("expected lower-case hexadecimal digits");
        }
        byte[] data = new byte[hex.length() / 2];
        for (int i = 0; i < data.length; i++) {
            data[i] = (byte) (HEX.indexOf(hex.charAt(2 * i)) << 4 | HEX.indexOf(hex.charAt(2 * i + 1)));
        }
        return new Bytes(data);
    }

    public static Bytes concat(List<Bytes> parts) {
        ByteBuffer all =
                ByteBuffer.allocate(parts.stream().mapToInt(Bytes::length).sum());
        parts.forEach(part -> all.put(part.data));
        return new Bytes(all.array());
    }

    /** SHA-256 over a purpose label and the parts, each behind its length, so that no two inputs run together. */
    public static Bytes hash(String purpose, Bytes... parts) {
        List<Bytes> labelled = new ArrayList<>(List.of(utf8("parley/" + purpose)));
        labelled.addAll(Arrays.asList(parts));
        MessageDigest digest = newSha256();
        for (Bytes part : labelled) {
            digest.update(
                    ByteBuffer.allocate(Integer.BYTES).putInt(part.length()).array());
            digest.update(part.data);
        }
        return new Bytes(digest.digest());
    }

    /** Plain SHA-256 of these bytes. */
    public Bytes sha256() {
        return new Bytes(newSha256().digest(data));
    }

    public int length() {
        return data.length;
    }

    public Bytes slice(int from, int to) {
        Objects.checkFromToIndex(from, to, data.length);
        return new Bytes(Arrays.copyOfRange(data, from, to));
    }

    /** These bytes, if there are exactly {@code length} of them. */
    public Bytes ofLength(int length, String what) {
        if (data.length != length) {
            throw Refusal.malformed(what + " must have " + length + " bytes, not " + data.length);
        }
        return this;
    }

    public byte[] toArray() {
        return data.clone();
    }

    public String hex() {
        StringBuilder hex = new StringBuilder(2 * data.length);
        for (byte b : data) {
            hex.append(HEX.charAt(b >> 4 & 15)).append(HEX.charAt(b & 15));
        }
        return hex.toString();
    }

    /** Takes the same time wherever the first difference is. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes that && MessageDigest.isEqual(data, that.data);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(data);
    }

    @Override
    public String toString() {
        return "Bytes[" + data.length + "]";
    }

    private static MessageDigest newSha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256.", e);
        }
    }
}
