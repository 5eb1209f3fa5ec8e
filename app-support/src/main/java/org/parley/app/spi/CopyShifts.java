package org.parley.app.spi;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import org.parley.client.meeting.Meeting;

/** By how many weeks a copy of the meeting could be moved. */
public record CopyShifts(Meeting meeting, Instant now) {
    private static final int OFFERED = 53;

    /** A year's worth, from the first that puts all slots ahead. */
    public List<Integer> weeks() {
        long past = ChronoUnit.WEEKS.between(
                firstDay(), now.atZone(meeting.details().zone()).toLocalDate());
        int least = Math.max(1, Math.toIntExact(past) + 1);
        return IntStream.range(least, least + OFFERED).boxed().collect(toList());
    }

    public String label(int weeks) {
        return tr(
                weeks == 1 ? "copy.week" : "copy.weeks",
                weeks,
                Dates.day(firstDay().plusWeeks(weeks)));
    }

    private LocalDate firstDay() {
        return Dates.dayOf(meeting.slots().get(0), meeting.details().zone());
    }
}
