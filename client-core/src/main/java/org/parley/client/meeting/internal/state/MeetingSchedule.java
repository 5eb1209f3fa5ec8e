package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Slot;

/**
 * The part of a meeting's terms that its organiser can change.
 *
 * @param slots as they are answered and counted
 * @param resized whether the duration has changed since the slots were set, which after closing they no longer can be
 * @param changedAt the entry that last changed the slots or the deadline
 */
public record MeetingSchedule(
        Details details, List<Slot> slots, boolean resized, Optional<Instant> deadline, long changedAt) {
    /** A slot as people see it. */
    public Slot shown(Slot slot) {
        return resized ? slot.lasting(details.duration()) : slot;
    }

    public List<Slot> shownSlots() {
        return slots.stream().map(this::shown).collect(toList());
    }

    MeetingSchedule withDetails(Details next) {
        return new MeetingSchedule(
                next, slots, resized || !next.duration().equals(details.duration()), deadline, changedAt);
    }

    MeetingSchedule withSlots(List<Slot> next, long at) {
        return new MeetingSchedule(details, next, resized && next.equals(slots), deadline, at);
    }

    MeetingSchedule withDeadline(Optional<Instant> next, long at) {
        return new MeetingSchedule(details, slots, resized, next, at);
    }
}
