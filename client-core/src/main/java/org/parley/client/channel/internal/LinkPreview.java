package org.parley.client.channel.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import org.parley.client.account.internal.Session;
import org.parley.client.vault.spi.SecretKey;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.SigningKey;
import org.parley.wire.spi.pki.Succession;

/**
 * What a channel's owner tells those who hold its link and have not joined.
 *
 * <p>Its key follows from the link's seed and opens nothing else. Every holder has that key, so the owner also signs it, and
 * shows that the channel is theirs: by the nonce that gives its id, and by each succession since.
 */
public record LinkPreview(Person owner, Fields content) {
    private static final int VERSION = 1;
    private static final String PURPOSE = "link-preview";

    /** This user must own the channel. */
    public static Bytes seal(Channel channel, Session session, Bytes seed, Fields content) {
        List<VerifiedEntry> posts = channel.log().posts();
        Bytes encoded = content.encode();
        Fields preview = Fields.version(VERSION)
                .put("content", encoded)
                .put("signature", session.secrets().signing().sign(PURPOSE, signed(channel.id(), encoded)))
                .put("certificate", channel.certificateOf(channel.me()).encoded())
                .put("authority", session.authority().encoded())
                .put("opener", posts.get(0).sender().id().bytes())
                .put("nonce", ((Change.Open) posts.get(0).change().get()).nonce())
                .putAll(
                        "successions",
                        posts.stream()
                                .map(post -> post.change().orElse(null))
                                .filter(Change.TakeOver.class::isInstance)
                                .map(Change.TakeOver.class::cast)
                                .collect(toList()),
                        takeOver -> takeOver.succession().toFields());
        return key(seed).encrypt(channel.id().bytes(), preview.encode());
    }

    /** Refuses what is not from an owner of the ticket's channel, under the CA with that fingerprint. */
    public static LinkPreview open(Link.Ticket ticket, Bytes fingerprint, Bytes sealed) {
        Fields preview =
                decrypt(ticket, sealed).orElseThrow(LinkPreview::forged).requireVersion("preview format", VERSION);
        Certificate authority = Certificate.parse(preview.bytes("authority"));
        require(authority.fingerprint().equals(fingerprint));
        UserId owner = new UserId(preview.bytes("opener"));
        require(ChannelId.of(owner, preview.bytes("nonce")).equals(ticket.channel()));
        for (Succession succession : preview.list("successions", Fields.class, Succession::from)) {
            require(succession.signedBy(authority).ended().equals(owner));
            owner = succession.successor().orElseThrow(LinkPreview::forged);
        }
        Person signer = Certificate.parse(preview.bytes("certificate"))
                .issuedBy(authority, Role.USER)
                .person();
        Bytes content = preview.bytes("content");
        require(signer.id().equals(owner)
                && SigningKey.verifies(
                        signer.signingKey(), PURPOSE, signed(ticket.channel(), content), preview.bytes("signature")));
        return new LinkPreview(signer, Fields.decode(content));
    }

    /** The content of one in a verified log, whose entry vouches for it. Nothing if it is for another link, or by another owner. */
    public static Optional<Fields> contentOf(Link.Ticket ticket, Bytes sealed, UserId owner) {
        return decrypt(ticket, sealed)
                .filter(preview -> Certificate.parse(preview.bytes("certificate"))
                        .person()
                        .id()
                        .equals(owner))
                .map(preview -> Fields.decode(preview.bytes("content")));
    }

    private static Optional<Fields> decrypt(Link.Ticket ticket, Bytes sealed) {
        return key(ticket.seed()).decrypt(ticket.channel().bytes(), sealed).map(Fields::decode);
    }

    private static SecretKey key(Bytes seed) {
        return SecretKey.derive("link-preview-key", seed);
    }

    private static Bytes signed(ChannelId channel, Bytes content) {
        return Bytes.concat(List.of(channel.bytes(), content));
    }

    private static void require(boolean genuine) {
        if (!genuine) {
            throw forged();
        }
    }

    private static Refusal forged() {
        return new Refusal(Refusal.Code.UNTRUSTED, "What the relay says about this link is not from its organiser.");
    }
}
