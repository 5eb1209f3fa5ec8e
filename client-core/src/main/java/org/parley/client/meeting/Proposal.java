package org.parley.client.meeting;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeSet;

/**
 * A meeting that is yet to be made.
 *
 * @param invitees the organiser may be among them, to mark themselves required or optional
 * @param open whether the link admits anyone; such a meeting closes only at its deadline or the organiser's word
 * @param attending whether the organiser answers too
 * @param minAnswers below this no result is computed; by default 3, or everyone if fewer are invited
 */
public record Proposal(
        Details details,
        List<Slot> slots,
        List<Invitee> invitees,
        boolean open,
        boolean attending,
        Optional<Instant> deadline,
        OptionalInt minAnswers,
        Method method) {
    /** Slots are put in time order, and one that is given twice counts once. */
    public Proposal {
        slots = List.copyOf(new TreeSet<>(slots));
        invitees = List.copyOf(invitees);
    }

    /** A meeting of the organiser and these people, for the slot that is best overall. */
    public static Proposal of(Details details, List<Slot> slots, List<Invitee> invitees) {
        return new Proposal(
                details,
                slots,
                invitees,
                false,
                true,
                Optional.empty(),
                OptionalInt.empty(),
                Method.tally(Rule.SUM, Method.DEFAULT_LEVELS));
    }

    public Proposal openToAnyone() {
        return new Proposal(details, slots, invitees, true, attending, deadline, minAnswers, method);
    }

    public Proposal notAttending() {
        return new Proposal(details, slots, invitees, open, false, deadline, minAnswers, method);
    }

    public Proposal withDeadline(Instant time) {
        return new Proposal(details, slots, invitees, open, attending, Optional.of(time), minAnswers, method);
    }

    public Proposal withMinAnswers(int count) {
        return new Proposal(details, slots, invitees, open, attending, deadline, OptionalInt.of(count), method);
    }

    public Proposal withMethod(Method chosen) {
        return new Proposal(details, slots, invitees, open, attending, deadline, minAnswers, chosen);
    }

    @Override
    public String toString() {
        return "Proposal[redacted]";
    }
}
