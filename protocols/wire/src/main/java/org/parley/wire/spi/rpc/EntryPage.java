package org.parley.wire.spi.rpc;

import java.time.Instant;
import java.util.List;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.log.Entry;

/**
 * The answer to a read.
 *
 * @param head the last sequence number that the caller may read
 * @param now the relay's clock
 * @param generation see {@link RelayRequest.GetGeneration}
 */
public record EntryPage(List<Entry> entries, long head, Instant now, long generation) {
    Fields toFields() {
        return new Fields()
                .putAll("entries", entries, Entry::toFields)
                .put("head", head)
                .put("now", now.toEpochMilli())
                .put("generation", generation);
    }

    static EntryPage from(Fields fields) {
        return new EntryPage(
                fields.list("entries", Fields.class, Entry::from),
                fields.number("head"),
                Instant.ofEpochMilli(fields.number("now")),
                fields.number("generation"));
    }
}
