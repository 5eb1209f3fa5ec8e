package org.parley.wire.spi.log;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;

/** A header's account of a message or a note: its size, and the SHA-256 of each chunk, under which that is stored. */
public record Body(int size, List<Bytes> chunks) {
    public static final Body NONE = new Body(0, List.of());

    public Body {
        chunks = List.copyOf(chunks);
        if (size > Limits.BODY_BYTES) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE,
                    "A message of " + size + " bytes is over the limit of " + (Limits.BODY_BYTES >> 20) + " MiB.");
        }
        if (size < 0
                || chunks.size() != (size + Limits.CHUNK_BYTES - 1) / Limits.CHUNK_BYTES
                || chunks.stream().anyMatch(digest -> digest.length() != Bytes.DIGEST_LENGTH)) {
            throw Refusal.malformed("a body's chunks do not fit its size");
        }
    }

    public static List<Bytes> split(Bytes content) {
        List<Bytes> chunks = new ArrayList<>();
        for (int start = 0; start < content.length(); start += Limits.CHUNK_BYTES) {
            chunks.add(content.slice(start, Math.min(content.length(), start + Limits.CHUNK_BYTES)));
        }
        return chunks;
    }

    public static Body of(Bytes content) {
        return new Body(
                content.length(), split(content).stream().map(Bytes::sha256).collect(toList()));
    }

    /** Whether the content goes along with the entry rather than as chunks of its own. */
    public boolean isAttached() {
        return size > 0 && size <= Limits.ATTACHMENT_BYTES;
    }

    Fields toFields() {
        return new Fields().put("size", size).putAll("chunks", chunks, digest -> digest);
    }

    static Body from(Fields fields) {
        return new Body(
                fields.integer("size", 0, Integer.MAX_VALUE), fields.list("chunks", Bytes.class, digest -> digest));
    }
}
