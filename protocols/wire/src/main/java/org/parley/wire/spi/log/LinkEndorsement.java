package org.parley.wire.spi.log;

import java.util.List;
import java.util.Optional;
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
 * @param preview what the link's holders may read before they join, under a key that only they have
 */
public record LinkEndorsement(Bytes key, List<Bytes> guests, Optional<Bytes> preview) {
    private static final String PASS = "invitation-pass";
    private static final String PREVIEW_PASS = "preview-pass";

    public LinkEndorsement {
        guests = List.copyOf(guests);
    }

    public LinkEndorsement(Bytes key, List<Bytes> guests) {
        this(key, guests, Optional.empty());
    }

    public static Bytes guest(ChannelId channel, Email email) {
        return Bytes.hash("guest", channel.bytes(), Bytes.utf8(email.address())).slice(0, UserId.LENGTH);
    }

    /** Proves that {@code user} holds the link, without letting the relay use it for anyone else. */
    public static Bytes pass(SigningKey linkKey, ChannelId channel, UserId user) {
        return linkKey.sign(PASS, Bytes.concat(List.of(channel.bytes(), user.bytes())));
    }

    /** Proves that whoever asks for the preview holds the link. It lets nobody join. */
    public static Bytes previewPass(SigningKey linkKey, ChannelId channel) {
        return linkKey.sign(PREVIEW_PASS, channel.bytes());
    }

    boolean acceptsForPreview(Bytes pass, ChannelId channel) {
        return SigningKey.verifies(key, PREVIEW_PASS, channel.bytes(), pass);
    }

    boolean accepts(Bytes pass, ChannelId channel, UserId user) {
        return SigningKey.verifies(key, PASS, Bytes.concat(List.of(channel.bytes(), user.bytes())), pass);
    }

    Fields toFields() {
        return new Fields()
                .put("key", key)
                .putAll("guests", guests, guest -> guest)
                .putIfPresent("preview", preview, bytes -> bytes);
    }

    static LinkEndorsement from(Fields fields) {
        return new LinkEndorsement(
                fields.bytes("key"),
                fields.list("guests", Bytes.class, guest -> guest),
                fields.optional("preview", Fields::bytes));
    }
}
