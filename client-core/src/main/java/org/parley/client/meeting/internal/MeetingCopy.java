package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.OptionalInt;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.internal.state.MeetingSchedule;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.ProposalChecks;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Email;

/** Proposes a meeting like an earlier one, some weeks later on the clocks of its zone. */
record MeetingCopy(MeetingState original, int weeks) {
    /** Those who were dropped are left out, and so is a deadline that would have passed. */
    Proposal proposedBy(Email me, Instant now) {
        MeetingSchedule schedule = original.schedule();
        List<Seat> seats = original.seatsWhere(seat -> !seat.isDropped());
        boolean open = original.terms().open();
        int least = open ? original.minAnswers() : Math.min(original.minAnswers(), seats.size());
        return new Proposal(
                schedule.details(),
                schedule.shownSlots().stream().map(this::shifted).collect(toList()),
                seats.stream()
                        .filter(seat -> !seat.email().equals(me) || seat.need() != Invitee.Need.BY_RULE)
                        .map(seat -> new Invitee(seat.email().address(), seat.need()))
                        .collect(toList()),
                open,
                seats.stream().anyMatch(seat -> seat.email().equals(me)),
                schedule.deadline()
                        .map(time -> time.atZone(zone()).plusWeeks(weeks).toInstant())
                        .filter(now::isBefore),
                least == ProposalChecks.defaultMinAnswers(open, seats.size())
                        ? OptionalInt.empty()
                        : OptionalInt.of(least),
                original.terms().method());
    }

    /** A start that the clocks show twice keeps its offset if it can. One that they skip is refused. */
    private Slot shifted(Slot slot) {
        if (slot.day().isPresent()) {
            return Slot.wholeDay(slot.day().get().plusWeeks(weeks), zone());
        }
        ZonedDateTime start = slot.start().atZone(zone());
        LocalDateTime wanted = start.toLocalDateTime().plusWeeks(weeks);
        Texts.require(
                !zone().getRules().getValidOffsets(wanted).isEmpty(),
                "copy.gap",
                wanted.toLocalTime(),
                wanted.toLocalDate(),
                zone());
        return Slot.at(start.plusWeeks(weeks).toInstant(), Duration.between(slot.start(), slot.end()));
    }

    private ZoneId zone() {
        return original.schedule().details().zone();
    }
}
