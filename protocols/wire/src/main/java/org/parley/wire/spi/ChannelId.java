package org.parley.wire.spi;

/** Names a channel. It is a hash of its owner's id and a nonce, so nobody else can open a channel of that name. */
public record ChannelId(Bytes bytes) {
    public static final int LENGTH = 16;

    public ChannelId {
        bytes = bytes.ofLength(LENGTH, "a channel id");
    }

    public static ChannelId of(UserId owner, Bytes nonce) {
        return new ChannelId(Bytes.hash("channel-id", owner.bytes(), nonce).slice(0, LENGTH));
    }

    @Override
    public String toString() {
        return bytes.hex();
    }
}
