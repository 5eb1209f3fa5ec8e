package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import org.parley.client.meeting.Invitee;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Succession;

/** The part of the reducer that makes seats, and passes them to and from accounts. */
public final class Seating {
    private Seating() {}

    /** Whether this member is without a seat because another account, which may not be theirs, has the one under their address. */
    public static boolean mayClaim(MeetingState state, Person member) {
        return (state.isBeforeClosing() || state.isFinishing())
                && state.members().isPresent(member.id())
                && !state.members().claimants().contains(member.id())
                && !member.email().equals(state.members().organiser().email())
                && state.seatOf(member.email())
                        .filter(seat -> !seat.isDropped() && !seat.isHeldBy(member.id()))
                        .flatMap(Seat::holder)
                        .filter(holder -> !holder.confirmed())
                        .isPresent();
    }

    /** Makes seats, or gives back those that were dropped. */
    static MeetingState reserve(MeetingState state, List<Invitee> invitees) {
        for (Invitee invitee : invitees) {
            Seat fresh = Seat.of(invitee);
            if (state.seatOf(fresh.email()).map(Seat::isDropped).orElse(true)) {
                state = state.with(fresh);
            }
        }
        return state;
    }

    static MeetingState arrive(MeetingState state, EventOrigin origin) {
        for (Person person : origin.added()) {
            state = succeed(state, person.id(), origin);
            if (state.terms().open()
                    && state.isBeforeClosing()
                    && !state.members().isOrganiser(person.id())) {
                state = reserve(state, List.of(new Invitee(person.email().address(), Invitee.Need.BY_RULE)));
            }
            state = seat(state, person);
        }
        return state;
    }

    /** For seats that were made after their people had come. */
    static MeetingState seatAll(MeetingState state) {
        for (MeetingMembers.Arrival arrival : state.members().arrivals().values()) {
            state = seat(state, arrival.person());
        }
        return state;
    }

    /** A seat goes to the first account that comes: new keys under the same address are someone else. */
    private static MeetingState seat(MeetingState state, Person person) {
        return state.withSeat(
                person.email(), seat -> seat.holder().isPresent() || seat.isDropped() ? seat : seat.heldBy(person));
    }

    /** An answer that a revealed closing has used stays counted: leaving it out now would give it away. */
    static MeetingState drop(MeetingState before, Seat seat, EventOrigin origin) {
        MeetingState state = release(before, seat, origin);
        if (state.fault().isPresent()) {
            return state;
        }
        state = withoutClaimsTo(state.withSeat(seat.email(), held -> held.with(Seat.Attitude.DROPPED)), seat.email());
        return state.isFinishing() ? state.closed() : state;
    }

    /** Whoever took someone else's seat must not be able to take it away with them. */
    static MeetingState leave(MeetingState state, Seat seat, EventOrigin origin) {
        MeetingMembers members = state.members();
        return members.claimants().stream()
                .map(members::person)
                .filter(claimant -> claimant.email().equals(seat.email()))
                .findFirst()
                .map(claimant -> handOver(
                        state.with(members.withClaimants(Copies.without(members.claimants(), List.of(claimant.id())))),
                        claimant,
                        origin))
                .orElseGet(() -> drop(state, seat, origin));
    }

    /** The seat's holder changes their mind. */
    static MeetingState takeBackAnswer(MeetingState state, Seat seat, EventOrigin origin) {
        return withoutAnswer(
                state.epoch().protocol().restartsForChangeBy(state, seat) ? state.restartedAt(origin) : state, seat);
    }

    private static MeetingState withoutAnswer(MeetingState state, Seat seat) {
        return state.withSeat(seat.email(), held -> held.standingBy(Optional.empty()));
    }

    /** The seat waits for a successor, until somebody drops it. */
    static MeetingState endAccount(MeetingState state, Succession succession, EventOrigin origin) {
        UserId ended = succession.ended();
        if (!state.members().isPresent(ended) && !state.members().ended().contains(ended)) {
            return state;
        }
        MeetingState next = state.with(state.members().after(succession));
        return succession
                .successor()
                .map(successor -> succeed(next, successor, origin))
                .orElse(next);
    }

    static MeetingState settleClaims(MeetingState state, UserId chosen, EventOrigin origin) {
        if (!state.members().isPresent(chosen)) {
            return state;
        }
        Person person = state.members().person(chosen);
        MeetingState settled = withoutClaimsTo(state, person.email());
        return state.seatOf(person.email())
                        .filter(seat -> !seat.isDropped() && !seat.isHeldBy(chosen))
                        .isPresent()
                ? handOver(settled, person, origin)
                : settled;
    }

    private static MeetingState succeed(MeetingState before, UserId successor, EventOrigin origin) {
        UserId ended = before.members().predecessors().get(successor);
        if (ended == null || !before.members().isPresent(successor)) {
            return before;
        }
        Person person = before.members().person(successor);
        MeetingState state = before.members().isOrganiser(ended)
                ? before.with(before.members().withOrganiser(person))
                : before;
        return state.seatOf(person.email())
                        .filter(seat -> seat.isHeldBy(ended) && !seat.isDropped())
                        .isPresent()
                ? handOver(withoutClaimsTo(state, person.email()), person, origin)
                : state;
    }

    /** The new holder answers for themselves, unless the seat's answer is in a result that may be known. */
    private static MeetingState handOver(MeetingState before, Person person, EventOrigin origin) {
        Seat seat = before.seatOf(person.email()).get();
        MeetingState state = release(before, seat, origin);
        Seat released = state.seatOf(person.email()).get().heldBy(person);
        if (released.answerKey().isPresent() || state.epoch().hasHadResult()) {
            return state.with(released);
        }
        state = state.with(released.owing()
                .with(Seat.Attitude.ASKED)
                .standingBy(seat.answerKey().filter(key -> before.isFinishing())));
        if (state.epoch().shareholders().isEmpty() || state.isRevealed()) {
            return state;
        }
        // A quorum's key is dealt to accounts, so the new one needs a new key.
        List<UserId> shareholders = state.epoch().shareholders().stream()
                .map(id -> seat.isHeldBy(id) ? person.id() : id)
                .collect(toList());
        return state.with(state.epoch().dealtTo(shareholders)).restartedAt(origin);
    }

    /** Frees the meeting from needing the seat's present account, as far as the rules on second results allow. */
    private static MeetingState release(MeetingState before, Seat seat, EventOrigin origin) {
        MeetingState state = before.epoch().isRerunHeldUpBy(seat)
                ? before.with(before.epoch().consent().rerunOf().get())
                : before;
        if (!state.isBoundIn(seat)) {
            return withoutAnswer(state.restartsWithout(seat) ? state.restartedAt(origin) : state, seat);
        }
        return state.losses().revealed() && state.epoch().stillNeeds(seat)
                ? state.stoppedBy(Texts.get("restored.unrepeatable"))
                : state;
    }

    private static MeetingState withoutClaimsTo(MeetingState state, Email email) {
        MeetingMembers members = state.members();
        return state.with(members.withClaimants(Copies.without(
                members.claimants(),
                members.claimants().stream()
                        .filter(id -> members.person(id).email().equals(email))
                        .collect(toList()))));
    }
}
