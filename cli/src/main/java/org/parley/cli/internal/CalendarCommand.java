package org.parley.cli.internal;

import static org.parley.cli.internal.Words.EXAMPLE;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.parley.api.BadInputException;
import org.parley.client.calendar.Availability;
import org.parley.client.calendar.BusyTimes;
import org.parley.client.calendar.Interval;
import org.parley.client.meeting.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "calendar",
        description = "Look into a calendar file, on this device only.",
        footer = EXAMPLE + "calendar free my.ics --zone Europe/Berlin --slot 2027-03-21T16:00/2027-03-21T17:00")
final class CalendarCommand extends Subcommand {
    @Command(
            description = "Print the slots that the calendar leaves free.",
            footer = EXAMPLE + "calendar free my.ics --zone Europe/Berlin --slot 2027-03-21T16:00/2027-03-21T17:00")
    void free(
            @Parameters(paramLabel = "FILE.ics") Path file,
            @Option(
                            names = "--zone",
                            required = true,
                            paramLabel = "ZONE",
                            description = "Your zone, such as Europe/Berlin, for whole days and for times without one.")
                    String zoneName,
            @Option(
                            names = "--slot",
                            required = true,
                            arity = "1..*",
                            paramLabel = "START/END",
                            description =
                                    "Each end is a date or a time, such as 2027-03-21T16:00 or 2027-03-21T15:00Z.")
                    List<String> spelled,
            @Mixin JsonOption json) {
        ZoneId zone = Times.zone(zoneName);
        List<Interval> slots = spelled.stream().map(slot -> slot(slot, zone)).toList();
        Availability found =
                BusyTimes.read(file.toString(), UserFiles.read(file), zone).check(slots);
        Set<Interval> isFree = Set.copyOf(found.free());
        List<String> free = IntStream.range(0, slots.size())
                .filter(i -> isFree.contains(slots.get(i)))
                .mapToObj(spelled::get)
                .toList();

        found.problems().forEach(terminal()::say);
        json.print(terminal(), new TreeMap<>(Map.of("free", free, "problems", found.problems())), () -> {
            free.forEach(terminal()::print);
            terminal().say(free.size() + " of " + slots.size() + " free.");
        });
    }

    private static Interval slot(String text, ZoneId zone) {
        String[] ends = text.split("/", -1);
        if (ends.length != 2) {
            throw new BadInputException(
                    "The slot " + text + " must be START/END, such as 2027-03-21T16:00/2027-03-21T17:00.");
        }
        Instant start = instant(ends[0].strip(), zone);
        Instant end = instant(ends[1].strip(), zone);
        if (!end.isAfter(start)) {
            throw new BadInputException("The slot " + text + " must end after it starts.");
        }
        return new Interval(start, end);
    }

    private static Instant instant(String text, ZoneId zone) {
        String time = text.replace(' ', 'T');
        try {
            if (!time.matches("[0-9]{4}-.*")) {
                throw new DateTimeException("The year must have four digits.");
            }
            if (time.length() == "2027-03-21".length()) {
                return LocalDate.parse(time).atStartOfDay(zone).toInstant();
            }
            return time.matches(".*[Tt].*[Zz+-].*")
                    ? OffsetDateTime.parse(time).toInstant()
                    : onTheWallClock(LocalDateTime.parse(time), zone);
        } catch (DateTimeException e) {
            throw new BadInputException(
                    text + " is not a date or time such as 2027-03-21T16:00 or 2027-03-21T15:00Z.", e);
        }
    }

    private static Instant onTheWallClock(LocalDateTime time, ZoneId zone) {
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time);
        if (offsets.isEmpty()) {
            throw new BadInputException(time + " does not exist in " + zone + ": the clocks skip it.");
        }
        if (offsets.size() > 1) {
            throw new BadInputException(time + " exists twice in " + zone + ". Write " + time + offsets.get(0) + " or "
                    + time + offsets.get(1) + ".");
        }
        return time.toInstant(offsets.get(0));
    }
}
