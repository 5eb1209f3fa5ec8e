package org.parley.wire.spi.rpc;

import java.util.Locale;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Fields;

/**
 * The answer to an append.
 *
 * @param sequence the new entry's, the one that has its key already, or on a conflict the head
 */
public record Appended(Outcome outcome, long sequence) {
    /** A duplicate is found before anything else is checked, so that a lost acknowledgement never reads as a failure. */
    public enum Outcome {
        STORED,
        DUPLICATE,
        CONFLICT
    }

    Fields toFields() {
        return new Fields()
                .put("outcome", outcome.name().toLowerCase(Locale.ROOT))
                .put("sequence", sequence);
    }

    static Appended from(Fields fields) {
        Outcome outcome = switch (fields.text("outcome")) {
            case "stored" -> Outcome.STORED;
            case "duplicate" -> Outcome.DUPLICATE;
            case "conflict" -> Outcome.CONFLICT;
            default -> throw Refusal.malformed("unknown outcome of an append");
        };
        return new Appended(outcome, fields.number("sequence"));
    }
}
