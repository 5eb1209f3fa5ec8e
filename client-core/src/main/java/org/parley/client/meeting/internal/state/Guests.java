package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Method;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/** When someone can answer without holding a key, and whether the keyholders whom they were shown still guard their answer. */
public final class Guests {
    private Guests() {}

    /** Whether the seat's holder has the choice now. A keyholder stays one, since guests rely on them. */
    public static boolean mayChoose(MeetingState state, Seat seat) {
        return mayBeGuest(state, seat)
                && !staysGuest(state, seat)
                && state.epoch().keyholders().size() >= state.method().keyholders();
    }

    /** Whether the seat is a guest's, and all of its guards have their layer in the key. */
    public static boolean staysGuest(MeetingState state, Seat seat) {
        return seat.isGuest() && isGuarded(state, seat);
    }

    /** The guards of an answer that names none. A guest stays one unless they have the choice again, or have lost a guard. */
    public static Set<UserId> guardsKept(MeetingState state, Seat seat) {
        return mayChoose(state, seat) || hasLostGuard(state, seat) ? Set.of() : seat.guards();
    }

    /** The accounts of the keyholders whom someone was shown. Refuses if they cannot be a guest of those now. */
    public static Set<UserId> guardsShown(
            MeetingState state, Seat seat, List<Contact> shown, Function<Person, Contact> contactOf) {
        Texts.require(
                state.method().isTally()
                        && !state.method().quorum().isPresent()
                        && state.method().keyholders() != Method.EVERYONE,
                "guest.none");
        Texts.require(mayBeGuest(state, seat), "guest.keyholder");
        Set<UserId> guards = state.epoch().keyholders().stream()
                .filter(person -> shown.contains(contactOf.apply(person)))
                .map(Person::id)
                .collect(toSet());
        Texts.require(guards.size() == new HashSet<>(shown).size(), "guest.stale");
        Texts.require(
                guards.size() >= state.method().keyholders(),
                "guest.early",
                state.method().keyholders());
        return guards;
    }

    /** Whether the seat's answer cannot go in, because one of its guards will add no layer. Its holder chooses afresh. */
    public static boolean hasLostGuard(MeetingState state, Seat seat) {
        return seat.isGuest()
                && state.isMissingFromEpoch(seat)
                && seat.guards().stream()
                        .anyMatch(guard -> !state.seatOf(guard)
                                .filter(held -> state.epoch().hasLayerOf(held)
                                        || (held.ownAnswer().isPresent()
                                                && !held.isGuest()
                                                && !held.isDropped()
                                                && !state.isBarred(held)))
                                .isPresent());
    }

    /** Whether the seat's answer has to wait for its guards to add their layers in a new epoch. */
    static boolean awaitsGuards(MeetingState state, Seat seat) {
        return !isGuarded(state, seat) && !hasLostGuard(state, seat) && seat.hasAnswered(state.slots());
    }

    /** Whether the key has the layer of everyone whom the seat's holder relies on. */
    static boolean isGuarded(MeetingState state, Seat seat) {
        return !seat.isGuest()
                || state.epoch().keyholders().stream()
                        .map(Person::id)
                        .collect(toSet())
                        .containsAll(seat.guards());
    }

    /** The guards that count of those that an answer names. None make its author a keyholder. */
    static Set<UserId> accepted(MeetingState state, Seat seat, Set<UserId> named) {
        return mayBeGuest(state, seat)
                        && named.size() >= state.method().keyholders()
                        && !seat.holder()
                                .map(Person::id)
                                .filter(named::contains)
                                .isPresent()
                ? named
                : Set.of();
    }

    private static boolean mayBeGuest(MeetingState state, Seat seat) {
        return state.method().isTally()
                && !state.method().quorum().isPresent()
                && !state.epoch().hasLayerOf(seat)
                && (seat.isGuest() || !seat.ownAnswer().isPresent());
    }
}
