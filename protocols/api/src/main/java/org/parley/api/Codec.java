package org.parley.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Turns a value into bytes and back. Reading is where a message is validated: it refuses whatever an honest party could
 * not have written, by throwing {@link IllegalArgumentException} with a message that does not quote the value.
 *
 * <p>All codecs here write the same number of bytes whatever the value, so that sizes say nothing about inputs.
 */
public interface Codec<T> {
    /** Appends the value to {@code out}. */
    void write(T value, ByteArrayOutputStream out);

    /** Reads one value and leaves {@code in} just behind it. */
    T read(ByteBuffer in);

    /** The bytes of one value. */
    default byte[] encode(T value) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        write(value, out);
        return out.toByteArray();
    }

    /** The value that takes up exactly these bytes. */
    default T decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            T value = read(in);
            if (in.hasRemaining()) {
                throw new IllegalArgumentException("it is " + in.remaining() + " bytes too long");
            }
            return value;
        } catch (java.nio.BufferUnderflowException e) {
            throw new IllegalArgumentException("it is too short", e);
        }
    }

    /** A codec for another type that is stored as this one. */
    default <U> Codec<U> map(Function<T, U> from, Function<U, T> to) {
        return of((value, out) -> write(to.apply(value), out), in -> from.apply(read(in)));
    }

    /** A codec for exactly {@code count} values. */
    default Codec<List<T>> times(int count) {
        return of(
                (values, out) -> {
                    require(values.size() == count, "expected " + count + " values, not " + values.size());
                    values.forEach(value -> write(value, out));
                },
                in -> {
                    List<T> values = new ArrayList<>();
                    for (int i = 0; i < count; i++) {
                        values.add(read(in));
                    }
                    return Collections.unmodifiableList(values);
                });
    }

    /** A codec from its two halves. */
    static <T> Codec<T> of(BiConsumer<T, ByteArrayOutputStream> writer, Function<ByteBuffer, T> reader) {
        return new Codec<>() {
            @Override
            public void write(T value, ByteArrayOutputStream out) {
                writer.accept(value, out);
            }

            @Override
            public T read(ByteBuffer in) {
                return reader.apply(in);
            }
        };
    }

    /** Exactly {@code length} bytes. */
    static Codec<byte[]> bytes(int length) {
        return of(
                (value, out) -> {
                    require(value.length == length, "expected " + length + " bytes, not " + value.length);
                    out.write(value, 0, length);
                },
                in -> {
                    require(in.remaining() >= length, "it is too short");
                    byte[] value = new byte[length];
                    in.get(value);
                    return value;
                });
    }

    /** A number from {@code min} to {@code max}, both included. */
    static Codec<Integer> integer(int min, int max) {
        UnaryOperator<Integer> checked = value -> {
            require(min <= value && value <= max, "a number is outside " + min + " to " + max);
            return value;
        };
        return bytes(Integer.BYTES)
                .map(
                        bytes -> checked.apply(ByteBuffer.wrap(bytes).getInt()),
                        value -> ByteBuffer.allocate(Integer.BYTES)
                                .putInt(checked.apply(value))
                                .array());
    }

    /** Text of up to {@code maxBytes} bytes of UTF-8, padded to that length. */
    static Codec<String> text(int maxBytes) {
        Codec<Integer> length = integer(0, maxBytes);
        Codec<byte[]> padded = bytes(maxBytes);
        return of(
                (value, out) -> {
                    byte[] bytes = value.getBytes(UTF_8);
                    length.write(bytes.length, out);
                    padded.write(Arrays.copyOf(bytes, maxBytes), out);
                },
                in -> {
                    int used = length.read(in);
                    return new String(padded.read(in), 0, used, UTF_8);
                });
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
