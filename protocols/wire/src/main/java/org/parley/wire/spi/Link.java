package org.parley.wire.spi;

import java.util.List;
import java.util.Optional;

/**
 * A link to join by: all that a newcomer needs to reach an installation and register there.
 *
 * @param authority the SHA-256 fingerprint of the CA's certificate
 * @param secret lets its holder register: the join secret, a meeting's token, or the secret that enrols a relay
 * @param ticket in a meeting's or a run's link, the way into its channel
 */
public record Link(Address keyserver, List<Address> relays, Bytes authority, Bytes secret, Optional<Ticket> ticket) {
    public static final int VERSION = 1;

    /** A channel, and the seed of the keys that its owner endorsed for the link's holders. */
    public record Ticket(ChannelId channel, Bytes seed, boolean forRun) {
        /** A meeting's. */
        public Ticket(ChannelId channel, Bytes seed) {
            this(channel, seed, false);
        }
    }

    public Link {
        relays = List.copyOf(relays);
        authority = authority.ofLength(Bytes.DIGEST_LENGTH, "a fingerprint");
    }

    /** Finds the link in pasted text, in either {@linkplain LinkForm form}. */
    public static Link parse(String pasted) {
        Fields fields = LinkForm.JOIN.read(pasted);
        return new Link(
                Address.parse(fields.text("k")),
                fields.list("r", String.class, Address::parse),
                fields.bytes("a"),
                fields.bytes("s"),
                fields.optional("c", Fields::bytes)
                        .map(id -> new Ticket(new ChannelId(id), fields.bytes("t"), fields.flag("u"))));
    }

    /** The same, for a keyserver that is reached at another address. */
    public Link at(Address other) {
        return new Link(other, relays, authority, secret, ticket);
    }

    /** The link itself. It holds secrets, unlike {@link #toString}. */
    public String text() {
        return LinkForm.JOIN.write(toFields(), Optional.empty());
    }

    /** The link in the form that opens the browser app there. */
    public String textAt(WebUrl web) {
        return LinkForm.JOIN.write(toFields(), Optional.of(web));
    }

    private Fields toFields() {
        return Fields.version(VERSION)
                .put("k", keyserver.toString())
                .putAll("r", relays, Address::toString)
                .put("a", authority)
                .put("s", secret)
                .putIfPresent("c", ticket, present -> present.channel().bytes())
                .putIfPresent("t", ticket, Ticket::seed)
                .putIfPresent("u", ticket.filter(Ticket::forRun), Ticket::forRun);
    }
}
