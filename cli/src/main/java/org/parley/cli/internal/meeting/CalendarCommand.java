package org.parley.cli.internal.meeting;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.user.Subcommand;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.calendar.Availability;
import org.parley.client.calendar.Interval;
import org.parley.client.meeting.Times;
import org.parley.wire.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "calendar",
        description = "Look into calendar files, on this device only.",
        footer = EXAMPLE + "calendar free my.ics --zone Europe/Berlin --slot 2027-03-21T16:00/2027-03-21T17:00")
public final class CalendarCommand extends Subcommand {
    @Command(
            description = "Print the slots that the calendars leave free.",
            footer = EXAMPLE + "calendar free my.ics --zone Europe/Berlin --slot 2027-03-21T16:00/2027-03-21T17:00")
    void free(
            @Parameters(arity = "1..*", paramLabel = "FILE.ics", description = "Several calendars count together.")
                    List<Path> files,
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
            @Mixin CalendarOwnerOption owner,
            @Mixin JsonOption json) {
        ZoneId zone = Times.zone(zoneName);
        List<Interval> slots = spelled.stream().map(slot -> slot(slot, zone)).toList();
        Availability found = owner.read(files, zone, this::registeredAddress).check(slots);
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
        return text.length() == "2027-03-21".length()
                ? Times.date(text).atStartOfDay(zone).toInstant()
                : Times.instant(text, zone);
    }

    /** This command needs no account, so it goes on without one that it cannot open. */
    private Optional<String> registeredAddress() {
        if (ClientSettings.in(home().folder()).requiredGuard().isEmpty()) {
            return Optional.empty();
        }
        try (Client client = home().open()) {
            return Optional.of(client.account().me().email());
        } catch (BadInputException | Refusal | UncheckedIOException e) {
            terminal()
                    .say(
                            "Your own address could not be read. Give it with --me to count declined invitations as free.");
            return Optional.empty();
        }
    }
}
