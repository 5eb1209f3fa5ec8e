package org.parley.wire.spi.log;

import java.time.Instant;
import java.util.List;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/**
 * One entry of a channel's log.
 *
 * @param sequence its place, from 1 and without gaps
 * @param time the relay's clock when it was stored, to the millisecond; not signed
 * @param attachments the content of those of its bodies that are {@linkplain Body#isAttached small}
 */
public record Entry(long sequence, Instant time, SignedHeader signed, List<Bytes> attachments) {
    public Entry {
        attachments = List.copyOf(attachments);
    }

    public EntryHeader header() {
        return signed.header();
    }

    public Fields toFields() {
        return new Fields()
                .put("sequence", sequence)
                .put("time", time.toEpochMilli())
                .put("header", signed.encoded())
                .put("signature", signed.signature())
                .putAll("attachments", attachments, content -> content);
    }

    public static Entry from(Fields fields) {
        return new Entry(
                fields.number("sequence"),
                Instant.ofEpochMilli(fields.number("time")),
                SignedHeader.parse(fields.bytes("header"), fields.bytes("signature")),
                fields.list("attachments", Bytes.class, content -> content));
    }
}
