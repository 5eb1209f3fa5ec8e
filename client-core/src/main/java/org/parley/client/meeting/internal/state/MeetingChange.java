package org.parley.client.meeting.internal.state;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.parley.api.Protocols;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Slot;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Email;

/** An organiser's change of a meeting's details, slots and people, which takes one entry. */
public record MeetingChange(Details details, List<Slot> slots, List<Invitee> invitees) {
    /** Slots are put in time order, and each slot and person counts once. */
    public MeetingChange {
        slots = List.copyOf(new TreeSet<>(slots));
        invitees = ProposalChecks.merged(invitees);
    }

    /** The event that makes all of the change. If any part is not possible, it refuses with a {@link BadInputException}. */
    public MeetingEvent toEvent(AllowedActions allowed, Instant now, Protocols protocols) {
        MeetingState state = allowed.state();
        allowed.require(MeetingAction.EDIT);
        ProposalChecks.require(
                details.zone().equals(state.schedule().details().zone()),
                InvalidMeetingException.Part.SLOTS,
                "edit.zone");
        List<Slot> counted = countedSlots(state);
        if (!invitees.isEmpty()) {
            checkInvitees(allowed);
        }
        if (!invitees.isEmpty() || !counted.equals(state.slots())) {
            int people = state.seatsWhere(seat -> !seat.isDropped()).size() + invitees.size();
            ProposalChecks.size(
                    state.terms().method(), counted.size(), Math.max(people, state.minAnswers()), protocols);
        }
        List<MeetingEvent.Act> acts = new ArrayList<>();
        if (invitees.isEmpty() || !details.equals(state.schedule().details()) || !counted.equals(state.slots())) {
            acts.add(new MeetingEvent.Edited(details, counted));
        }
        if (!invitees.isEmpty()) {
            acts.add(new MeetingEvent.Invited(invitees));
        }
        // Whoever is asked now must be able to answer.
        Optional<Instant> deadline = state.schedule().deadline().filter(now::isBefore);
        boolean asks = !invitees.isEmpty() || !new HashSet<>(state.slots()).containsAll(counted);
        if (asks
                && (state.phase() == Phase.TOO_FEW
                        || !deadline.equals(state.schedule().deadline()))) {
            acts.add(new MeetingEvent.Extended(deadline));
        }
        return acts.size() == 1 ? acts.get(0) : new MeetingEvent.Several(acts);
    }

    /** Times follow the duration. After closing the counted slots stay, and are shown with the new one. */
    public List<Slot> countedSlots(MeetingState state) {
        List<Slot> shown = state.schedule().shownSlots();
        boolean resized = !details.duration().equals(state.schedule().details().duration());
        List<Slot> following = resized
                ? List.copyOf(shown.stream()
                        .map(slot -> slot.lasting(details.duration()))
                        .collect(Collectors.toCollection(TreeSet::new)))
                : shown;
        boolean same = slots.equals(shown) || slots.equals(following);
        Texts.require(same || state.isBeforeClosing(), "state.closed");
        return !same ? slots : resized && state.isBeforeClosing() ? following : state.slots();
    }

    private void checkInvitees(AllowedActions allowed) {
        MeetingState state = allowed.state();
        allowed.require(MeetingAction.INVITE);
        for (Invitee invitee : invitees) {
            Email email = new Email(invitee.email());
            ProposalChecks.require(
                    state.seatOf(email)
                            .map(Seat::isDropped)
                            .orElse(!email.equals(state.members().organiser().email())),
                    InvalidMeetingException.Part.PEOPLE,
                    "people.again",
                    email);
        }
        ProposalChecks.needs(state.terms().method(), invitees);
    }
}
