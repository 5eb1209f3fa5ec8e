package org.parley.cli.internal.demo;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.stream.IntStream;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;

/** The meeting that a sample friend proposes. */
public final class SampleLunch {
    private SampleLunch() {}

    /** Next week, with the sample users of these names. */
    public static Proposal with(List<String> invited) {
        ZoneId zone = ZoneId.systemDefault();
        Details details = new Details("Lunch", "The corner café", "", zone, Duration.ofHours(1));
        LocalDate monday = LocalDate.now(zone).with(TemporalAdjusters.next(DayOfWeek.MONDAY));
        List<Slot> slots = IntStream.range(0, 6)
                .mapToObj(i -> Slot.at(
                        monday.plusDays(1 + i / 2)
                                .atTime(12 + i % 2, 0)
                                .atZone(zone)
                                .toInstant(),
                        details.duration()))
                .toList();
        return Proposal.of(
                        details,
                        slots,
                        invited.stream()
                                .map(name -> new Invitee(Sandbox.emailOf(name), Invitee.Need.BY_RULE))
                                .toList())
                .withMethod(Method.availability());
    }
}
