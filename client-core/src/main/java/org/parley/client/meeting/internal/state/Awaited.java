package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;

/**
 * Whom a meeting waits for.
 *
 * @param needed everyone without whom it cannot leave its present state
 * @param due those of them who can do something now; the others have to wait for these
 */
public record Awaited(List<Seat> needed, List<Seat> due) {
    public static final Awaited NOBODY = new Awaited(List.of(), List.of());

    static Awaited in(MeetingState state) {
        Epoch epoch = state.epoch();
        if (state.phase() == Phase.OPEN && !state.everyoneHasReplied()) {
            MeetingMembers members = state.members();
            boolean choosing = !members.claimants().isEmpty()
                    && members.isPresent(members.organiser().id());
            return lessWaitingGuests(
                    state,
                    state.seatsWhere(seat -> state.hasYetToReply(seat)
                            || state.isMissingFromEpoch(seat)
                            || (choosing && seat.isHeldBy(members.organiser().id()))));
        } else if (!state.isFinishing()) {
            return NOBODY;
        } else if (epoch.lacksConsent()) {
            return all(state.seatsWhere(epoch::awaitsConsentOf));
        }
        List<Seat> missing = state.seatsWhere(state::isMissingFromEpoch);
        Set<Email> finishers =
                epoch.protocol().yetToFinish(state).stream().map(Seat::email).collect(toSet());
        List<Seat> needed =
                state.seatsWhere(seat -> state.isMissingFromEpoch(seat) || finishers.contains(seat.email()));
        return new Awaited(
                needed,
                missing.isEmpty() ? needed : lessWaitingGuests(state, missing).due());
    }

    /** Where a run knows better whose step is next. */
    Awaited dueFrom(Set<UserId> accounts) {
        return new Awaited(
                needed,
                needed.stream()
                        .filter(seat -> seat.answer()
                                .filter(answer -> accounts.contains(
                                        answer.origin().sender().id()))
                                .isPresent())
                        .collect(toList()));
    }

    private static Awaited lessWaitingGuests(MeetingState state, List<Seat> seats) {
        return new Awaited(
                seats,
                seats.stream().filter(seat -> !Guests.awaitsGuards(state, seat)).collect(toList()));
    }

    private static Awaited all(List<Seat> seats) {
        return new Awaited(seats, seats);
    }
}
