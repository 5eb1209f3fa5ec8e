package org.parley.client.calendar;

import static java.util.stream.Collectors.toList;

import java.time.ZoneId;
import java.util.List;
import org.parley.api.BadInputException;
import org.parley.client.calendar.internal.Agenda;
import org.parley.client.calendar.internal.Problems;
import org.parley.client.calendar.internal.Slots;

/** The times that an iCalendar file marks as taken. It keeps no title, place or person, and any thread may use it. */
public final class BusyTimes {
    /** The largest file that is read. */
    public static final int MAX_BYTES = 32 << 20;

    private final Agenda agenda;

    private BusyTimes(Agenda agenda) {
        this.agenda = agenda;
    }

    /**
     * Reads a calendar. What is wrong with single events is left for {@link Availability#problems}.
     *
     * @param source what messages call the file
     * @param zone the user's zone, in which whole days and times without a zone lie
     * @throws BadInputException if the file is no calendar, or larger than {@link #MAX_BYTES}
     */
    public static BusyTimes read(String source, byte[] ics, ZoneId zone) {
        if (ics.length > MAX_BYTES) {
            throw new BadInputException(source + " is over the limit of " + (MAX_BYTES >> 20)
                    + " MiB for a calendar. Export a shorter range of dates.");
        }
        return new BusyTimes(Agenda.read(source, ics, zone));
    }

    /** Sorts slots into free and busy. A slot that an unreadable event may touch is busy, if the event gives any date. */
    public Availability check(List<Interval> slots) {
        Slots marked = new Slots(slots);
        Problems problems = agenda.mark(marked);
        return new Availability(
                slots.stream().filter(slot -> !marked.isBusy(slot)).collect(toList()),
                slots.stream().filter(marked::isBusy).collect(toList()),
                problems.messages());
    }
}
