package org.parley.wire.spi.rpc;

import java.util.List;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;

/** Some of a user's channels; if there are {@code more}, ask again after the last. */
public record Listing(List<Item> channels, boolean more, long generation) {
    /** A channel, and the last sequence number that the user may read in it. */
    public record Item(ChannelId channel, long head) {}

    Fields toFields() {
        return new Fields()
                .putAll(
                        "channels",
                        channels,
                        item -> new Fields()
                                .put("channel", item.channel().bytes())
                                .put("head", item.head()))
                .put("more", more)
                .put("generation", generation);
    }

    static Listing from(Fields fields) {
        return new Listing(
                fields.list(
                        "channels",
                        Fields.class,
                        item -> new Item(new ChannelId(item.bytes("channel")), item.number("head"))),
                fields.flag("more"),
                fields.number("generation"));
    }
}
