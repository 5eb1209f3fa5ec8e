package org.parley.client.meeting;

import static org.parley.client.meeting.internal.state.ProposalChecks.require;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.parley.client.calendar.Interval;
import org.parley.client.meeting.InvalidMeetingException.Part;

/**
 * A proposed time, or a whole day.
 *
 * @param day for a whole day, the date that every viewer sees; {@code start} and {@code end} are then its bounds in the
 *     meeting's zone
 */
public record Slot(Instant start, Instant end, Optional<LocalDate> day) implements Comparable<Slot> {
    private static final Instant EARLIEST = Instant.EPOCH;
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");
    private static final Comparator<Slot> ORDER = Comparator.comparing(Slot::start)
            .thenComparing(Slot::end)
            .thenComparing(slot -> slot.day().isPresent());

    public Slot {
        require(
                start.isAfter(EARLIEST)
                        && end.isBefore(LATEST)
                        && start.isBefore(end)
                        && Stream.of(start, end)
                                .allMatch(time ->
                                        time.truncatedTo(ChronoUnit.SECONDS).equals(time)),
                Part.SLOTS,
                "slot.range");
    }

    /** The time that lasts {@code duration} from {@code start}, whatever the clocks do meanwhile. */
    public static Slot at(Instant start, Duration duration) {
        return new Slot(start, start.plus(duration), Optional.empty());
    }

    public static Slot wholeDay(LocalDate day, ZoneId zone) {
        return new Slot(
                day.atStartOfDay(zone).toInstant(),
                day.plusDays(1).atStartOfDay(zone).toInstant(),
                Optional.of(day));
    }

    /** A time with the same start and this duration. A whole day stays as it is. */
    public Slot lasting(Duration duration) {
        return day.isPresent() ? this : at(start, duration);
    }

    public Interval interval() {
        return new Interval(start, end);
    }

    @Override
    public int compareTo(Slot other) {
        return ORDER.compare(this, other);
    }
}
