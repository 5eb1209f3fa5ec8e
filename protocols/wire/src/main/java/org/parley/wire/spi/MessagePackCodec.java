package org.parley.wire.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessagePacker;
import org.msgpack.core.MessageUnpacker;
import org.parley.wire.Refusal;

/** Reads and writes {@link Fields}. Reading never allocates from a claimed length, and bounds depth and count. */
final class MessagePackCodec {
    private static final int MAX_DEPTH = 16;

    private final MessageUnpacker in;
    private final int length;
    private final int maxValues;
    private int values;

    private MessagePackCodec(MessageUnpacker in, int length, int maxValues) {
        this.maxValues = maxValues;
        this.in = in;
        this.length = length;
    }

    static byte[] encode(Fields fields) {
        try (MessageBufferPacker out = MessagePack.newDefaultBufferPacker()) {
            write(out, fields);
            return out.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Fields decode(byte[] encoded, int maxValues) {
        try (MessageUnpacker in = MessagePack.newDefaultUnpacker(encoded)) {
            if (new MessagePackCodec(in, encoded.length, maxValues).read(0) instanceof Fields fields && !in.hasNext()) {
                return fields;
            }
            throw Refusal.malformed("expected exactly one MessagePack map");
        } catch (IOException | MessagePackException e) {
            // The library's message may quote the data, so it is not passed on.
            throw Refusal.malformed("not valid MessagePack");
        }
    }

    private static void write(MessagePacker out, Object value) throws IOException {
        if (value instanceof Long number) {
            out.packLong(number);
        } else if (value instanceof Boolean flag) {
            out.packBoolean(flag);
        } else if (value instanceof String text) {
            byte[] utf8 = text.getBytes(UTF_8);
            out.packRawStringHeader(utf8.length).writePayload(utf8);
        } else if (value instanceof Bytes bytes) {
            out.packBinaryHeader(bytes.length()).addPayload(bytes.toArray());
        } else if (value instanceof List<?> list) {
            out.packArrayHeader(list.size());
            for (Object element : list) {
                write(out, element);
            }
        } else if (value instanceof Fields fields) {
            out.packMapHeader(fields.values().size());
            for (Map.Entry<String, Object> field : fields.values().entrySet()) {
                write(out, field.getKey());
                write(out, field.getValue());
            }
        } else {
            throw new IllegalArgumentException(
                    "Fields cannot hold a " + value.getClass().getName());
        }
    }

    private Object read(int depth) throws IOException {
        if (depth > MAX_DEPTH || ++values > maxValues) {
            throw Refusal.malformed("nested deeper than " + MAX_DEPTH + " or holds over " + maxValues + " values");
        }
        return switch (in.getNextFormat().getValueType()) {
            case INTEGER -> in.unpackLong();
            case BOOLEAN -> in.unpackBoolean();
            case STRING -> text(payload(in.unpackRawStringHeader()));
            case BINARY -> Bytes.of(payload(in.unpackBinaryHeader()));
            case ARRAY -> readList(in.unpackArrayHeader(), depth);
            case MAP -> readMap(in.unpackMapHeader(), depth);
            case NIL, FLOAT, EXTENSION -> throw Refusal.malformed("nil, floats and extension types are not used");
        };
    }

    /** Platforms differ in what they make of malformed UTF-8, and all members must read an entry alike. */
    private static String text(byte[] utf8) {
        String text = new String(utf8, UTF_8);
        if (!Arrays.equals(text.getBytes(UTF_8), utf8)) {
            throw Refusal.malformed("a string is not UTF-8");
        }
        return text;
    }

    private List<Object> readList(int count, int depth) throws IOException {
        List<Object> list = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            list.add(read(depth + 1));
        }
        return list;
    }

    private Fields readMap(int count, int depth) throws IOException {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) {
            if (!(read(depth + 1) instanceof String name) || map.put(name, read(depth + 1)) != null) {
                throw Refusal.malformed("field names must be distinct strings");
            }
        }
        return new Fields(map);
    }

    private byte[] payload(int claimed) throws IOException {
        if (claimed > length - in.getTotalReadBytes()) {
            throw Refusal.malformed("a value claims more bytes than there are");
        }
        return in.readPayload(claimed);
    }
}
