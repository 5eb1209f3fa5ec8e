package org.parley.client.meeting;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.parley.api.BadInputException;
import org.parley.client.calendar.Availability;
import org.parley.client.calendar.BusyTimes;
import org.parley.client.calendar.Interval;
import org.parley.client.text.spi.Texts;

/**
 * The slots that a user's own calendar rules out. Worked out on the device; the calendar goes nowhere.
 *
 * @param problems the events that could not be read, to show to the user
 */
public record Clashes(Set<Slot> busy, List<String> problems) {
    /**
     * Checks the slots against the user's calendars.
     *
     * @param zone the user's own zone, in which a whole day lies
     * @throws BadInputException if a calendar is cut off or has an event that could be at any time, since a slot that
     *     is taken would then be answered as free
     */
    public static Clashes of(List<Slot> slots, BusyTimes calendars, ZoneId zone) {
        Function<Slot, Interval> span = slot -> spanOf(slot, zone);
        Availability found = calendars.check(slots.stream().map(span).collect(toList()));
        calendars.gap().ifPresent(gap -> {
            throw Texts.refusal("calendar.incomplete", gap);
        });
        Set<Interval> free = new HashSet<>(found.free());
        return new Clashes(
                slots.stream().filter(slot -> !free.contains(span.apply(slot))).collect(toSet()), found.problems());
    }

    /** Checks the slots against one calendar, which messages call {@code source}. */
    public static Clashes of(List<Slot> slots, String source, byte[] ics, ZoneId zone) {
        return of(slots, BusyTimes.read(source, ics, zone), zone);
    }

    /** Checks the slots against times that are taken, such as a platform's calendar gives. */
    public static Clashes of(List<Slot> slots, List<Interval> taken, ZoneId zone) {
        return new Clashes(
                slots.stream()
                        .filter(slot -> {
                            Interval span = spanOf(slot, zone);
                            return taken.stream()
                                    .anyMatch(time -> time.start().isBefore(span.end())
                                            && span.start().isBefore(time.end()));
                        })
                        .collect(toSet()),
                List.of());
    }

    private static Interval spanOf(Slot slot, ZoneId zone) {
        return slot.day().map(day -> Slot.wholeDay(day, zone)).orElse(slot).interval();
    }

    @Override
    public String toString() {
        return "Clashes[redacted]";
    }
}
