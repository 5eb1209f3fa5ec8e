package org.parley.l1.internal.runtime;

import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.parley.api.Codec;
import org.parley.l1.Library;
import org.parley.l1.PrivateKey;
import org.parley.l1.PublicKey;
import org.parley.l1.internal.syntax.Type;

/** L1's values as text and as bytes. */
public final class Values {
    private static final List<Type> TYPES = Type.all();

    private Values() {}

    public static String text(Object value) {
        Type type = typeOf(value);
        if (type.isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> text(Array.get(value, i)))
                    .collect(joining(", ", "[", "]"));
        }
        if (value instanceof PublicKey key) {
            return key.scheme() + " public key";
        }
        return value instanceof PrivateKey key ? key.publicKey().scheme() + " private key" : value.toString();
    }

    public static Type typeOf(Object value) {
        Class<?> java =
                value instanceof Boolean ? boolean.class : value instanceof Integer ? int.class : value.getClass();
        return TYPES.stream()
                .filter(type -> type.java().isAssignableFrom(java))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("L1 has no type for a " + java.getName()));
    }

    /** The type's number, and then the value. Whatever has a length starts with it. */
    static byte[] encode(Object value) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(TYPES.indexOf(typeOf(value)));
        write(value, out);
        return out.toByteArray();
    }

    /** The value, or an {@link IllegalArgumentException} if the bytes are none. */
    public static Object decode(byte[] encoded, List<Library> libraries) {
        Codec<Object> codec = Codec.of((value, out) -> out.writeBytes(encode(value)), in -> {
            int type = Byte.toUnsignedInt(in.get());
            if (type >= TYPES.size()) {
                throw new IllegalArgumentException("its type is unknown");
            }
            return read(TYPES.get(type), in, libraries);
        });
        return codec.decode(encoded);
    }

    private static void write(Object value, ByteArrayOutputStream out) {
        if (value instanceof Boolean truth) {
            out.write(truth ? 1 : 0);
        } else if (value instanceof Integer number) {
            Packet.INTEGER.write(number, out);
        } else if (value instanceof BigInteger number) {
            Packet.BYTES.write(number.toByteArray(), out);
        } else if (value instanceof String text) {
            Packet.TEXT.write(text, out);
        } else if (value instanceof PublicKey key) {
            Packet.TEXT.write(key.scheme(), out);
            Packet.BYTES.write(key.encoded(), out);
        } else if (value instanceof PrivateKey key) {
            Packet.TEXT.write(key.publicKey().scheme(), out);
            Packet.BYTES.write(key.encoded(), out);
        } else {
            Packet.INTEGER.write(Array.getLength(value), out);
            for (int i = 0; i < Array.getLength(value); i++) {
                write(Array.get(value, i), out);
            }
        }
    }

    private static Object read(Type type, ByteBuffer in, List<Library> libraries) {
        if (type.isArray()) {
            Object array = Array.newInstance(type.element().java(), Packet.count(in));
            for (int i = 0; i < Array.getLength(array); i++) {
                Array.set(array, i, read(type.element(), in, libraries));
            }
            return array;
        }
        return switch (type.base()) {
            case BOOL -> in.get() != 0;
            case INT32 -> in.getInt();
            case INT -> new BigInteger(Packet.BYTES.read(in));
            case STRING -> Packet.TEXT.read(in);
            default -> readKey(type, Packet.TEXT.read(in), Packet.BYTES.read(in), libraries);
        };
    }

    private static Object readKey(Type type, String scheme, byte[] encoded, List<Library> libraries) {
        return libraries.stream()
                .<Object>flatMap(library -> type.base() == Type.Base.PUBK
                        ? library.readPublicKey(scheme, encoded).stream()
                        : library.readPrivateKey(scheme, encoded).stream())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("it holds a key of a scheme that is not installed"));
    }
}
