package org.parley.wire.spi.log;

import java.util.Optional;
import java.util.regex.Pattern;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.UserId;

/**
 * What an entry's sender signs.
 *
 * @param key the step's name, unique for this sender in this channel
 * @param seen how many of the channel's entries the sender had read
 * @param history the {@linkplain SignedHeader#extend hash chain} over those entries
 * @param recipient the one member who can read the message, if not all
 */
public record EntryHeader(
        ChannelId channel,
        UserId sender,
        String key,
        long seen,
        Bytes history,
        Body message,
        Body note,
        Optional<UserId> recipient,
        Optional<Change> change) {
    public static final int VERSION = 1;

    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9/._>-]{1,200}");

    public EntryHeader {
        checkKey(key);
        if (seen < 0) {
            throw Refusal.malformed("field seen is negative");
        }
    }

    /** Keys are plain ASCII, so they are safe to log and to show. */
    public static void checkKey(String key) {
        if (!KEY.matcher(key).matches()) {
            throw Refusal.malformed("a step's name must match " + KEY);
        }
    }

    Bytes encode() {
        return Fields.version(VERSION)
                .put("channel", channel.bytes())
                .put("sender", sender.bytes())
                .put("key", key)
                .put("seen", seen)
                .put("history", history)
                .put("message", message.toFields())
                .put("note", note.toFields())
                .putIfPresent("recipient", recipient, UserId::bytes)
                .putIfPresent("change", change, Change::toFields)
                .encode();
    }

    static EntryHeader decode(Bytes encoded) {
        if (encoded.length() > Limits.HEADER_BYTES) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE, "A header is over the limit of " + Limits.HEADER_BYTES + " bytes.");
        }
        Fields fields = Fields.decode(encoded).requireVersion("entry format", VERSION);
        return new EntryHeader(
                new ChannelId(fields.bytes("channel")),
                new UserId(fields.bytes("sender")),
                fields.text("key"),
                fields.number("seen"),
                fields.bytes("history"),
                Body.from(fields.fields("message")),
                Body.from(fields.fields("note")),
                fields.optional("recipient", Fields::bytes).map(UserId::new),
                fields.optional("change", Fields::fields).map(Change::from));
    }
}
