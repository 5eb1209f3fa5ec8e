package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.parley.client.account.internal.Session;
import org.parley.client.account.spi.Offline;
import org.parley.client.channel.internal.LinkPreview;
import org.parley.client.channel.internal.Log;
import org.parley.client.meeting.Invitation;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingLink;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.Phase;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.LinkEndorsement;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Token;

/** The organiser's link to a meeting, kept in step with who is invited, at the relay and at the keyserver. */
record MeetingLinks(MeetingLog log, Session session) {
    /** If the link was withdrawn or has lapsed, the organiser makes a new one. */
    Invitation invitation() {
        if (log.state().members().isOrganiser(session.person().id())) {
            Optional<MeetingLink> valid = log.state()
                    .link()
                    .filter(link ->
                            link.token().expiry().isAfter(session.clock().instant()));
            if (valid.isPresent()) {
                Offline.tolerating(() -> renewIfForgotten(valid.get()));
                Offline.tolerating(this::updateGuests);
                Offline.tolerating(this::updatePreview);
            } else {
                endorse(new MeetingLink(Bytes.random(32), newToken()));
            }
        }
        MeetingState state = log.state();
        MeetingLink link = state.link().get();
        return InvitationText.around(
                session.linkWith(
                        link.token().secret(), new Link.Ticket(log.channel().id(), link.seed())),
                state,
                session.appLocations(link.token()));
    }

    Token newToken() {
        return session.keyserver().call(new KeyserverRequest.IssueToken());
    }

    void endorse(MeetingLink link) {
        limitToken(link);
        log.channel()
                .members()
                .invite(log.entryFor(new MeetingEvent.Linked(link)), link.seed(), guests(), preview(log.state()));
    }

    /** The link stays the same, and admits those who are invited now. */
    void updateGuests() {
        log.state().link().filter(link -> !log.state().terms().open()).ifPresent(link -> {
            if (log.channel().members().admitsOnly(guests())) {
                limitToken(link);
            } else {
                endorse(link);
            }
        });
    }

    /** On the organiser's device, has the link show the terms as they are now. A closed meeting gets no first preview. */
    void updatePreview() {
        Log entries = log.channel().log();
        MeetingState state = log.state(entries);
        Optional<LinkEndorsement> inForce = entries.membership().invitation();
        UserId me = session.person().id();
        if (!state.link().isPresent()
                || !inForce.isPresent()
                || !state.members().isOrganiser(me)
                || !entries.owner().id().equals(me)
                || !entries.hasMember(me)
                || state.fault().isPresent()
                || state.phase() == Phase.CANCELLED) {
            return;
        }
        MeetingLink link = state.link().get();
        Optional<LinkTerms> shown = inForce.get()
                .preview()
                .flatMap(bytes ->
                        LinkPreview.contentOf(new Link.Ticket(log.channel().id(), link.seed()), bytes, me))
                .map(LinkTerms::from);
        if (!shown.equals(Optional.of(LinkTerms.of(state)))
                && (inForce.get().preview().isPresent() || state.isBeforeClosing())) {
            log.channel()
                    .members()
                    .replacePreview(
                            log.entryFor(new MeetingEvent.Linked(link)), link.seed(), inForce.get(), preview(state));
        }
    }

    private Fields preview(MeetingState state) {
        return LinkTerms.of(state)
                .toFields(log.channel().opening().fields("details").text("zone"));
    }

    void revoke() {
        if (log.state().link().isPresent()) {
            // The token goes first: once the entry stands, nothing would remind a second try of it.
            withdrawToken();
            log.channel().members().withdrawInvitation(log.entryFor(new MeetingEvent.LinkRevoked()));
        }
    }

    void withdrawToken() {
        log.state()
                .link()
                .ifPresent(link -> session.keyserver()
                        .call(new KeyserverRequest.WithdrawToken(link.token().secret())));
    }

    /** A keyserver that was restored from a backup does not know newer tokens, so their links would register nobody. */
    private void renewIfForgotten(MeetingLink link) {
        if (!limitToken(link)) {
            endorse(new MeetingLink(link.seed(), newToken()));
        }
    }

    private boolean limitToken(MeetingLink link) {
        return session.keyserver()
                .call(KeyserverRequest.LimitToken.to(link.token().secret(), guests()));
    }

    /** The organiser is always on the list, since an empty one admits anyone. */
    private List<Email> guests() {
        MeetingState state = log.state();
        return state.terms().open()
                ? List.of()
                : Stream.concat(
                                Stream.of(session.person().email()),
                                state.seatsWhere(seat -> !seat.isDropped()).stream()
                                        .map(Seat::email))
                        .distinct()
                        .collect(toList());
    }
}
