package org.parley.wire.spi;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.parley.wire.Refusal;

/**
 * A {@code parley://} link: all that a newcomer needs to reach an installation and register there.
 *
 * @param authority the SHA-256 fingerprint of the CA's certificate
 * @param secret lets its holder register: the join secret, a meeting's token, or the secret that enrols a relay
 * @param ticket in a meeting link, the way into its channel
 */
public record Link(Address keyserver, List<Address> relays, Bytes authority, Bytes secret, Optional<Ticket> ticket) {
    public static final int VERSION = 1;

    private static final String PREFIX = "parley://join/";
    private static final int MAX_TEXT = 4096;
    // Mail programs wrap long lines, some with invisible characters, and quote them with ">".
    private static final String GAP = "[\\s\\p{Z}\\p{Cf}>]*+";
    private static final Pattern START =
            Pattern.compile(PREFIX.replaceAll("(?<=.)(?=.)", Matcher.quoteReplacement(GAP)), Pattern.CASE_INSENSITIVE);
    private static final Pattern PIECE = Pattern.compile("\\G" + GAP + "([A-Za-z0-9_-]++)");

    /** A channel, and the seed of the keys that its owner endorsed for the link's holders. */
    public record Ticket(ChannelId channel, Bytes seed) {}

    public Link {
        relays = List.copyOf(relays);
        authority = authority.ofLength(Bytes.DIGEST_LENGTH, "a fingerprint");
    }

    /** Finds the link in pasted text, even if a mail program has wrapped or quoted it. */
    public static Link parse(String pasted) {
        Matcher start = START.matcher(pasted);
        if (!start.find()) {
            throw new Refusal(Refusal.Code.MALFORMED, "That is not a Parley link. A link starts with " + PREFIX);
        }
        Matcher piece = PIECE.matcher(pasted.substring(start.end(), Math.min(pasted.length(), start.end() + MAX_TEXT)));
        StringBuilder text = new StringBuilder();
        while (piece.find()) {
            Optional<Fields> fields = decodeIfWhole(text.append(piece.group(1)).toString());
            if (fields.isPresent()) {
                return from(fields.get());
            }
        }
        throw new Refusal(Refusal.Code.MALFORMED, "The link is cut off or mistyped. Copy all of it and try again.");
    }

    /** The same, for a keyserver that is reached at another address. */
    public Link at(Address other) {
        return new Link(other, relays, authority, secret, ticket);
    }

    /** The link itself. It holds secrets, unlike {@link #toString}. */
    public String text() {
        Bytes body = Fields.version(VERSION)
                .put("k", keyserver.toString())
                .putAll("r", relays, Address::toString)
                .put("a", authority)
                .put("s", secret)
                .putIfPresent("c", ticket, present -> present.channel().bytes())
                .putIfPresent("t", ticket, Ticket::seed)
                .encode();
        Bytes checked = Bytes.concat(List.of(body, checksum(body)));
        return PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(checked.toArray());
    }

    private static Link from(Fields fields) {
        fields.requireVersion("link format", VERSION);
        return new Link(
                Address.parse(fields.text("k")),
                fields.list("r", String.class, Address::parse),
                fields.bytes("a"),
                fields.bytes("s"),
                fields.optional("c", Fields::bytes).map(id -> new Ticket(new ChannelId(id), fields.bytes("t"))));
    }

    private static Optional<Fields> decodeIfWhole(String text) {
        if (text.length() < 8 || text.length() % 4 == 1) {
            return Optional.empty();
        }
        Bytes all = Bytes.of(Base64.getUrlDecoder().decode(text));
        Bytes body = all.slice(0, all.length() - Integer.BYTES);
        return checksum(body).equals(all.slice(body.length(), all.length()))
                ? Optional.of(Fields.decode(body))
                : Optional.empty();
    }

    private static Bytes checksum(Bytes body) {
        return body.sha256().slice(0, Integer.BYTES);
    }
}
