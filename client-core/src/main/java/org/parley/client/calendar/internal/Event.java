package org.parley.client.calendar.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.parley.client.calendar.Interval;

/**
 * Busy time that may repeat.
 *
 * @param dates the occurrences that the file lists, the first one included
 */
record Event(
        int line, Occurrence first, List<Occurrence> dates, List<Recurrence> rules, Exclusions exclusions, Part part) {
    /** More than any zone's offset from UTC. */
    private static final Duration DAY = Duration.ofDays(1);

    private static final Instant END_OF_TIME = Instant.parse("+20000-01-01T00:00:00Z");

    /**
     * Which of a series' occurrences are meant, and how a change to "this and all following" has altered them.
     *
     * @param shift how far they were moved on the wall clock
     */
    record Part(Instant from, Instant to, Duration shift, Optional<Length> length) {
        static final Part ALL = new Part(Instant.MIN, Instant.MAX, Duration.ZERO, Optional.empty());
    }

    static Event single(int line, Occurrence occurrence) {
        return new Event(line, occurrence, List.of(occurrence), List.of(), new Exclusions(), Part.ALL);
    }

    Event only(Part other) {
        return new Event(line, first, dates, rules, exclusions, other);
    }

    void mark(Slots slots, WorkLimit budget) {
        for (Occurrence date : dates) {
            actual(date).ifPresent(occurrence -> slots.mark(occurrence.from(), occurrence.to()));
        }
        for (Recurrence rule : rules) {
            for (Interval slot : within(slots, rule.bound())) {
                if (touches(rule, slot, budget)) {
                    slots.mark(slot);
                }
            }
        }
    }

    /** Whether an occurrence at that time was deleted, or would lie before the series' first day or after its end. */
    boolean lacks(Time planned, WorkLimit budget) {
        LocalDate day = planned.local().toLocalDate();
        return exclusions.has(planned)
                || (planned.zone().doubt().isZero()
                        && (dates.stream()
                                        .allMatch(date -> date.start()
                                                .local()
                                                .toLocalDate()
                                                .isAfter(day))
                                || (dates.stream()
                                                .allMatch(date -> date.start()
                                                        .local()
                                                        .toLocalDate()
                                                        .isBefore(day))
                                        && rules.stream().allMatch(rule -> rule.endsBefore(planned.local(), budget)))));
    }

    /** Marks all that the event could touch, without working anything out. */
    void markAll(Slots slots) {
        dates.forEach(date ->
                slots.mark(earliest(date.start().local()), latest(date.start().local(), date.length())));
        rules.forEach(rule -> within(slots, rule.bound()).forEach(slots::mark));
    }

    private List<Interval> within(Slots slots, LocalDateTime lastStart) {
        return slots.freeBetween(
                earliest(first.start().local()),
                lastStart.equals(LocalDateTime.MAX) ? END_OF_TIME : latest(lastStart, first.length()));
    }

    private Instant earliest(LocalDateTime start) {
        return start.plus(part.shift()).toInstant(ZoneOffset.UTC).minus(DAY);
    }

    private Instant latest(LocalDateTime start, Length stated) {
        Length length = part.length().orElse(stated);
        return start.plus(part.shift())
                .plusDays(length.days())
                .plusSeconds(length.seconds())
                .toInstant(ZoneOffset.UTC)
                .plus(DAY);
    }

    private boolean touches(Recurrence rule, Interval slot, WorkLimit budget) {
        Zone zone = first.start().zone();
        Length length = part.length().orElse(first.length());
        // The margin allows for a change of offset; each candidate is then checked exactly.
        Duration margin = zone.doubt().plusHours(2);
        LocalDateTime from = zone.wallClock(slot.start().minusSeconds(length.seconds()))
                .minusDays(length.days())
                .minus(margin);
        LocalDateTime to = zone.wallClock(slot.end()).plus(margin);
        return rule.anyBetween(
                from.minus(part.shift()),
                to.minus(part.shift()),
                budget,
                time -> actual(new Occurrence(first.start().at(time), first.length()))
                        .filter(occurrence -> occurrence.from().isBefore(slot.end())
                                && occurrence.to().isAfter(slot.start()))
                        .isPresent());
    }

    /** What has become of an occurrence as it was first planned. */
    private Optional<Occurrence> actual(Occurrence planned) {
        Time start = planned.start();
        if (exclusions.has(start)
                || start.instant().isBefore(part.from())
                || !start.instant().isBefore(part.to())) {
            return Optional.empty();
        }
        return Optional.of(new Occurrence(
                start.at(start.local().plus(part.shift())), part.length().orElse(planned.length())));
    }

    Event withoutExclusions() {
        return new Event(line, first, dates, rules, new Exclusions(), part);
    }
}
