package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.KeyChoice;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.internal.state.AllowedActions;
import org.parley.client.meeting.internal.state.Epoch;
import org.parley.client.meeting.internal.state.Guests;
import org.parley.client.meeting.internal.state.MeetingChange;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.MeetingStatus;
import org.parley.client.meeting.internal.state.ProvenTallyDecision;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.pki.Person;

/** Says in plain words whom a meeting needs, what a role means, and whom an action would call back. */
record MeetingSentences(AllowedActions allowed, Function<Person, Contact> contactOf) {
    private static final int MOST_NAMED = 6;

    Optional<String> waiting() {
        MeetingState state = allowed.state();
        MeetingStatus status = allowed.status();
        if (status.state() == Meeting.State.TIED) {
            return Optional.of(Texts.get("waiting.pick", nameOf(state.members().organiser())));
        }
        Map<String, List<Seat>> byNeed =
                status.awaited().needed().stream().collect(groupingBy(this::neededFor, LinkedHashMap::new, toList()));
        List<String> sentences = new ArrayList<>();
        byNeed.forEach((key, seats) -> sentences.add(Texts.get(key, names(seats))));
        List<Seat> keyholders = state.seatsWhere(state.epoch()::hasLayerOf);
        if (status.state() == Meeting.State.OPEN && !keyholders.isEmpty()) {
            sentences.add(Texts.get("waiting.later", names(keyholders)));
        }
        return Optional.of(String.join(" ", sentences)).filter(text -> !text.isEmpty());
    }

    Optional<KeyChoice> keyChoice() {
        MeetingState state = allowed.state();
        List<Contact> keyholders =
                state.epoch().keyholders().stream().map(contactOf).collect(toList());
        // All are named, since the guest relies on one of them being honest.
        String named = keyholders.stream().map(Contact::name).collect(joining(", "));
        return mySeat().filter(seat -> allowed.permits(MeetingAction.ANSWER) && Guests.mayChoose(state, seat))
                .map(seat ->
                        new KeyChoice(keyholders, Texts.get("choice.keyholder"), Texts.get("choice.guest", named)));
    }

    Optional<String> myPart() {
        MeetingState state = allowed.state();
        Epoch epoch = state.epoch();
        return mySeat().filter(seat -> allowed.status().isUnderWay()
                        && !epoch.isConcluded()
                        && !state.isBarred(seat)
                        && epoch.protocol() instanceof ProvenTallyDecision
                        && !state.method().quorum().isPresent()
                        && (seat.answer().isPresent() || epoch.hasLayerOf(seat)))
                .map(seat -> Texts.get(
                        Guests.hasLostGuard(state, seat)
                                ? "part.lost-guard"
                                : seat.isGuest()
                                        ? (state.isMissingFromEpoch(seat) && !Guests.staysGuest(state, seat)
                                                ? "part.guest-again"
                                                : "part.guest")
                                        : epoch.hasFinished(seat) ? "part.finished" : "part.keyholder"));
    }

    List<String> offences() {
        return allowed.state().offences().stream()
                .map(offence -> Texts.get(
                        "offence." + MeetingFormats.word(offence.kind()),
                        contactOf.apply(offence.person()),
                        offence.sequence()))
                .collect(toList());
    }

    Optional<String> beforeChange() {
        MeetingState state = allowed.state();
        if (allowed.permits(MeetingAction.ANSWER)
                && mySeat().filter(seat -> Guests.hasLostGuard(state, seat) && !Guests.mayChoose(state, seat))
                        .isPresent()) {
            return Optional.of(Texts.get("answer.holds-key"));
        }
        return mySeat().filter(seat -> allowed.permits(MeetingAction.ANSWER)
                        && state.epoch().protocol().restartsForChangeBy(state, seat))
                .flatMap(seat -> callingBack("answer.change", other -> true));
    }

    Optional<String> beforeDrop(Email email) {
        MeetingState state = allowed.state();
        return state.seatOf(email)
                .filter(seat ->
                        state.restartsWithout(seat) && allowed.droppable().contains(seat))
                .flatMap(seat -> callingBack("drop.calls-back", other -> !other.equals(seat)));
    }

    Optional<String> beforeEdit(Details details, List<Slot> slots) {
        MeetingState state = allowed.state();
        if (!state.isBeforeClosing()) {
            return Optional.empty();
        }
        List<Slot> counted = new MeetingChange(details, slots, List.of()).countedSlots(state);
        return Optional.of(counted)
                .filter(next -> !next.equals(state.slots()) && state.restartsForSlots(next))
                .flatMap(next -> callingBack("edit.calls-back", seat -> !seat.hasAnswered(next)));
    }

    Optional<String> beforeNext() {
        MeetingState state = allowed.state();
        return Optional.of(state.method().quorum())
                .filter(quorum -> allowed.permits(MeetingAction.NEXT))
                .map(quorum -> quorum.isPresent()
                        ? Texts.get("next.calls-quorum", quorum.getAsInt())
                        : Texts.get("next.calls-back", names(state.seatsWhere(state.epoch()::hasLayerOf))));
    }

    private Optional<String> callingBack(String key, Predicate<Seat> affected) {
        List<Seat> others = allowed.state().roster().stream()
                .filter(seat -> !seat.isHeldBy(allowed.user()) && !seat.isDropped() && affected.test(seat))
                .collect(toList());
        return Optional.of(others).filter(seats -> !seats.isEmpty()).map(seats -> Texts.get(key, names(seats)));
    }

    private String neededFor(Seat seat) {
        MeetingState state = allowed.state();
        if (state.isBarred(seat)) {
            return "waiting.barred";
        } else if (allowed.status().state() == Meeting.State.NEEDS_CONSENT) {
            return "waiting.agree";
        } else if (Guests.hasLostGuard(state, seat) && seat.hasAnswered(state.slots())) {
            return "waiting.choose";
        } else if (seat.isActive() && !seat.hasAnswered(state.slots())) {
            return "waiting.answer";
        }
        return state.isMissingFromEpoch(seat) || state.isBeforeClosing() ? "waiting.connect" : "waiting.finish";
    }

    private String names(List<Seat> seats) {
        String first = seats.stream()
                .limit(MOST_NAMED)
                .map(seat -> seat.holder().map(this::nameOf).orElse(seat.email().address()))
                .collect(joining(", "));
        return seats.size() > MOST_NAMED ? Texts.get("waiting.more", first, seats.size() - MOST_NAMED) : first;
    }

    private String nameOf(Person person) {
        return contactOf.apply(person).name();
    }

    private Optional<Seat> mySeat() {
        return allowed.state().seatOf(allowed.user());
    }
}
