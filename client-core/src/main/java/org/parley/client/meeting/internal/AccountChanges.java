package org.parley.client.meeting.internal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.parley.client.account.internal.Directory;
import org.parley.client.account.internal.Session;
import org.parley.client.account.spi.Offline;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingLink;
import org.parley.client.meeting.internal.state.MeetingMembers;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.Phase;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.meeting.internal.state.Seating;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Succession;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.RelayRequest;

/** Brings into a meeting's log what has become of its members' accounts: which have ended, which succeed them, and who claims a seat. */
record AccountChanges(MeetingLog log, Session session, Directory directory) {
    /** The relay says whom to ask about. Only the keyserver's signature counts. */
    void catchUp() {
        MeetingState state = log.state();
        MeetingMembers members = state.members();
        Person me = session.person();
        Set<UserId> suspected =
                new LinkedHashSet<>(session.relay().call(new RelayRequest.FindEnded(List.copyOf(members.present()))));
        suspected.retainAll(members.present());
        Stream.concat(
                        Stream.of(members.organiser()),
                        state.seatOf(me.email())
                                .flatMap(Seat::holder)
                                .map(Stream::of)
                                .orElse(Stream.empty()))
                .filter(other -> other.email().equals(me.email()))
                .forEach(other -> suspected.add(other.id()));
        if (members.isOrganiser(me.id())) {
            state.seatsWhere(state::isVacant)
                    .forEach(seat -> suspected.add(seat.holder().get().id()));
        }
        suspected.remove(me.id());
        // Meetings go on while the keyserver is away.
        Offline.tolerating(() -> {
            suspected.forEach(this::askAbout);
            takeOverChannel();
        });
        log.appendIf(
                log.entryFor(new MeetingEvent.SeatClaimed()),
                now -> !now.fault().isPresent() && Seating.mayClaim(now, me));
    }

    /** If the account has ended, says so in the log. The organiser also lets its successor in. */
    void askAbout(UserId account) {
        successionOf(account).ifPresent(succession -> {
            MeetingEvent event = new MeetingEvent.AccountEnded(succession);
            log.appendIf(log.entryFor(event), state -> isNews(state, succession));
            MeetingState state = log.state();
            Email email = state.members().person(account).email();
            if (log.channel().log().owner().id().equals(session.person().id())
                    && state.seatOf(email).filter(state::isVacant).isPresent()) {
                succession
                        .successor()
                        .flatMap(next -> directory
                                .lookUpIfPinned(email)
                                .filter(found -> found.person().id().equals(next)))
                        .ifPresent(found -> log.channel()
                                .members()
                                .admit(
                                        log.entryFor(event),
                                        List.of(found),
                                        now -> !now.hasMember(found.person().id())));
            }
        });
    }

    /** An organiser with a new account needs the channel too, and a token of their own for its link. */
    private void takeOverChannel() {
        UserId owner = log.channel().log().owner().id();
        if (log.state().members().isOrganiser(session.person().id())
                && !owner.equals(session.person().id())) {
            successionOf(owner).ifPresent(succession -> {
                MeetingLinks links = new MeetingLinks(log, session);
                Optional<MeetingLink> renewed =
                        log.state().link().map(link -> new MeetingLink(link.seed(), links.newToken()));
                log.channel().members().takeOver(OutgoingEntry.action(new Fields()), succession);
                renewed.ifPresent(links::endorse);
            });
        }
    }

    private Optional<Succession> successionOf(UserId account) {
        return session.keyserver()
                .call(new KeyserverRequest.GetSuccession(log.channel().certificateOf(account)))
                .map(succession -> succession.signedBy(session.authority()))
                .filter(succession -> succession.ended().equals(account));
    }

    private boolean isNews(MeetingState state, Succession succession) {
        MeetingMembers members = state.members();
        return !state.fault().isPresent()
                && state.phase() != Phase.CANCELLED
                && members.isPresent(session.person().id())
                && (members.isPresent(succession.ended())
                        || (members.ended().contains(succession.ended())
                                && succession
                                        .successor()
                                        .filter(next -> !members.predecessors().containsKey(next))
                                        .isPresent()));
    }
}
