package org.parley.client.calendar;

import static java.util.stream.Collectors.toList;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.client.calendar.internal.BusyEvents;
import org.parley.client.calendar.internal.Owner;
import org.parley.client.calendar.internal.Problems;
import org.parley.client.calendar.internal.Slots;
import org.parley.client.files.UserFile;

/** The times that iCalendar files mark as taken. It keeps no title, place or person, and any thread may use it. */
public final class BusyTimes {
    /** The largest file that is read. */
    public static final int MAX_BYTES = 32 << 20;

    private final List<BusyEvents> agendas;

    private BusyTimes(List<BusyEvents> agendas) {
        this.agendas = agendas;
    }

    /**
     * Reads one calendar. If its name is an address, the invitations which that address has declined are free.
     *
     * @param source what messages call the file
     */
    public static BusyTimes read(String source, byte[] ics, ZoneId zone) {
        return read(List.of(new UserFile(source, ics)), zone, Optional.empty(), List.of());
    }

    /**
     * Reads calendars that count together. What is wrong with single events is left for {@link Availability#problems}.
     *
     * @param zone the user's zone, in which whole days and times without a zone lie
     * @param registered the user's address in Parley. Invitations that it has declined are free, and so are those
     *     declined by the address after which a calendar is named.
     * @param named addresses that the user has named, which take the place of both
     * @throws BadInputException if a file is no calendar, or larger than {@link #MAX_BYTES}
     */
    public static BusyTimes read(List<UserFile> files, ZoneId zone, Optional<String> registered, List<String> named) {
        Owner owner =
                named.isEmpty() ? new Owner(registered.map(List::of).orElse(List.of()), true) : new Owner(named, false);
        for (UserFile file : files) {
            if (file.bytes().length > MAX_BYTES) {
                throw new BadInputException(file + " is over the limit of " + (MAX_BYTES >> 20)
                        + " MiB for a calendar. Export a shorter range of dates.");
            }
        }
        return new BusyTimes(
                files.stream().map(file -> BusyEvents.read(file, zone, owner)).collect(toList()));
    }

    /** Sorts slots into free and busy. A slot that an unreadable event may touch is busy, if the event gives any date. */
    public Availability check(List<Interval> slots) {
        Slots marked = new Slots(slots);
        List<Problems> problems =
                agendas.stream().map(agenda -> agenda.mark(marked)).collect(toList());
        return new Availability(
                slots.stream().filter(slot -> !marked.isBusy(slot)).collect(toList()),
                slots.stream().filter(marked::isBusy).collect(toList()),
                problems.stream().flatMap(each -> each.messages().stream()).collect(toList()));
    }

    /** The first problem through which a slot that is taken could pass as free, such as a file that is cut off. */
    public Optional<String> gap() {
        return agendas.stream()
                .map(BusyEvents::firstGap)
                .filter(Optional::isPresent)
                .map(Optional::get)
                .findFirst();
    }
}
