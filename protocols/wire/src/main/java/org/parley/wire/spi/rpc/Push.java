package org.parley.wire.spi.rpc;

import java.util.Optional;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;

/** What the relay tells a connected user unasked. A push may be lost, so it only ever prompts a read. */
public sealed interface Push {
    /** A channel of theirs has a new entry. */
    record News(ChannelId channel, long head) implements Push {}

    /** Someone they watch, and who watches them, has come or gone. */
    record Presence(UserId user, boolean online) implements Push {}

    default Fields toFields() {
        if (this instanceof News news) {
            return new Fields()
                    .put("kind", "news")
                    .put("channel", news.channel().bytes())
                    .put("head", news.head());
        }
        Presence presence = (Presence) this;
        return new Fields()
                .put("kind", "presence")
                .put("user", presence.user().bytes())
                .put("online", presence.online());
    }

    /** The push, or nothing if it is of a kind from a later release. */
    static Optional<Push> from(Fields fields) {
        return switch (fields.text("kind")) {
            case "news" -> Optional.of(new News(new ChannelId(fields.bytes("channel")), fields.number("head")));
            case "presence" -> Optional.of(new Presence(new UserId(fields.bytes("user")), fields.flag("online")));
            default -> Optional.empty();
        };
    }
}
