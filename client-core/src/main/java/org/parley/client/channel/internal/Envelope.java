package org.parley.client.channel.internal;

import java.util.List;
import java.util.Optional;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.EntryHeader;

/**
 * An entry's message as the relay stores it.
 *
 * @param key names the channel key that {@code sealed} is under; absent if it is sealed to one member
 * @param grants channel keys for those who lack them
 */
record Envelope(Optional<Bytes> key, List<Grant> grants, Bytes sealed) {
    private static final int VERSION = 1;

    /** A channel key, sealed to a user (named by id) or encrypted under another key (named by its id). */
    record Grant(Bytes to, Bytes sealed) {}

    /** What is sealed: the certificates of those whom the entry adds, and what it says. */
    record Content(List<Bytes> certificates, Bytes payload) {
        Bytes encode() {
            return new Fields()
                    .putAll("certificates", certificates, der -> der)
                    .put("payload", payload)
                    .encode();
        }

        static Content decode(Bytes encoded) {
            Fields fields = Fields.decode(encoded);
            return new Content(fields.list("certificates", Bytes.class, der -> der), fields.bytes("payload"));
        }
    }

    /** Binds a ciphertext to its place, so that nobody can post another's message or note as their own. */
    static Bytes context(ChannelId channel, UserId sender, String key) {
        return Bytes.hash("body", channel.bytes(), sender.bytes(), Bytes.utf8(key));
    }

    static Bytes context(EntryHeader header) {
        return context(header.channel(), header.sender(), header.key());
    }

    Bytes encode() {
        return Fields.version(VERSION)
                .putIfPresent("key", key, id -> id)
                .putAll(
                        "grants",
                        grants,
                        grant -> new Fields().put("to", grant.to()).put("sealed", grant.sealed()))
                .put("sealed", sealed)
                .encode();
    }

    static Envelope decode(Bytes encoded) {
        Fields fields = Fields.decode(encoded).requireVersion("message format", VERSION);
        return new Envelope(
                fields.optional("key", Fields::bytes),
                fields.list("grants", Fields.class, grant -> new Grant(grant.bytes("to"), grant.bytes("sealed"))),
                fields.bytes("sealed"));
    }
}
