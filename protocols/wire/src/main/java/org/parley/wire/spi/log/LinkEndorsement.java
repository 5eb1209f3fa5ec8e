package org.parley.wire.spi.log;

import java.util.List;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.SigningKey;

/**
 * The owner's endorsement of a link: whoever signs with {@code key} may add themselves to the channel.
 *
 * @param guests if not empty, the only addresses admitted, each as {@link #guest}
 */
public record LinkEndorsement(Bytes key, List<Bytes> guests) {
    private static final String PASS = "invitation-pass";

    public LinkEndorsement {
        guests = List.copyOf(guests);
    }

    public static Bytes guest(ChannelId channel, Email email) {
        return Bytes.hash("guest", channel.bytes(), Bytes.utf8(email.address())).slice(0, UserId.LENGTH);
    }

    /** Proves that {@code user} holds the link, without letting the relay use it for anyone else. */
    public static Bytes pass(SigningKey linkKey, ChannelId channel, UserId user) {
        return linkKey.sign(PASS, Bytes.concat(List.of(channel.bytes(), user.bytes())));
    }

    boolean accepts(Bytes pass, ChannelId channel, UserId user) {
        return SigningKey.verifies(key, PASS, Bytes.concat(List.of(channel.bytes(), user.bytes())), pass);
    }

    Fields toFields() {
        return new Fields().put("key", key).putAll("guests", guests, guest -> guest);
    }

    static LinkEndorsement from(Fields fields) {
        return new LinkEndorsement(fields.bytes("key"), fields.list("guests", Bytes.class, guest -> guest));
    }
}
