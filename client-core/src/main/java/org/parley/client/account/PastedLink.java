package org.parley.client.account;

import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.client.account.spi.TypedValues;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.PersonalLink;

/**
 * What a link says of itself, without its secrets. Anyone can write a link, so none of this has been checked.
 *
 * @param installation as in {@link Account#installation}
 * @param server as in {@link Account#server}
 * @param meetingId in a meeting's link, the meeting's id
 * @param email in a personal link, its owner's address
 */
public record PastedLink(
        Kind kind, String installation, String server, Optional<String> meetingId, Optional<String> email) {
    public enum Kind {
        /** It registers. */
        SERVER,
        /** It registers, and joins a meeting. */
        MEETING,
        /** It {@linkplain Account#personalLink restores an identity}. */
        PERSONAL,
        /** It invites to a {@linkplain org.parley.client.run.Runs#accept run}, and registers an invitee who has no account. */
        RUN
    }

    /**
     * Finds a link of any kind in pasted text. This needs no network.
     *
     * @throws BadInputException if there is none, or it is damaged
     */
    public static PastedLink in(String text) {
        if (TypedValues.isPersonalLink(text)) {
            PersonalLink link = TypedValues.personalLink(text);
            return new PastedLink(
                    Kind.PERSONAL,
                    link.authority().hex(),
                    link.keyserver().toString(),
                    Optional.empty(),
                    Optional.of(link.email().address()));
        }
        Link link = TypedValues.link(text);
        return new PastedLink(
                link.ticket()
                        .map(ticket -> ticket.forRun() ? Kind.RUN : Kind.MEETING)
                        .orElse(Kind.SERVER),
                link.authority().hex(),
                link.keyserver().toString(),
                link.ticket()
                        .filter(ticket -> !ticket.forRun())
                        .map(ticket -> ticket.channel().toString()),
                Optional.empty());
    }
}
