package org.parley.l1.internal.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.parley.api.Codec;

/**
 * All that one player has for another in one round.
 *
 * @param busy whether the sender has done something that can wake a player, be it this recipient or not
 * @param patience the milliseconds until the sender's next time-out, or {@link #FOREVER}
 */
record Packet(boolean busy, boolean finished, int patience, List<Message> messages) {
    static final int FOREVER = Integer.MAX_VALUE;

    /** The length of a number shows in its encoding. Padding hides all but large differences from the relay. */
    private static final int PADDING = 256;

    private static final int HEADER_BYTES = 10;

    static final Codec<Integer> INTEGER = Codec.integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
    static final Codec<byte[]> BYTES = Codec.of(
            (bytes, out) -> {
                INTEGER.write(bytes.length, out);
                out.writeBytes(bytes);
            },
            in -> Codec.bytes(count(in)).read(in));
    static final Codec<String> TEXT = BYTES.map(bytes -> new String(bytes, UTF_8), text -> text.getBytes(UTF_8));
    static final Codec<Packet> CODEC = Codec.of(Packet::write, Packet::read);

    /** A named value. It is decoded only when it is read. */
    static final class Message {
        final String name;
        final byte[] value;

        Message(String name, byte[] value) {
            this.name = name;
            this.value = value;
        }

        int bytes() {
            return 2 * Integer.BYTES + name.getBytes(UTF_8).length + value.length;
        }
    }

    /** A length, which can be no more than the bytes that are left. */
    static int count(ByteBuffer in) {
        return Codec.integer(0, in.remaining()).read(in);
    }

    long bytes() {
        return (HEADER_BYTES + messages.stream().mapToLong(Message::bytes).sum() + PADDING - 1) / PADDING * PADDING;
    }

    private void write(ByteArrayOutputStream out) {
        out.write(busy ? 1 : 0);
        out.write(finished ? 1 : 0);
        INTEGER.write(patience, out);
        INTEGER.write(messages.size(), out);
        for (Message message : messages) {
            TEXT.write(message.name, out);
            BYTES.write(message.value, out);
        }
        out.writeBytes(new byte[Math.floorMod(-out.size(), PADDING)]);
    }

    private static Packet read(ByteBuffer in) {
        boolean busy = in.get() != 0;
        boolean finished = in.get() != 0;
        int patience = Codec.integer(0, FOREVER).read(in);
        List<Message> messages = new ArrayList<>();
        for (int left = count(in); left > 0; left--) {
            messages.add(new Message(TEXT.read(in), BYTES.read(in)));
        }
        Codec.bytes(Math.floorMod(-in.position(), PADDING)).read(in);
        return new Packet(busy, finished, patience, messages);
    }
}
