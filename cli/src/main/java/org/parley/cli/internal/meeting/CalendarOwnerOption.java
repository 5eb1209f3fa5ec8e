package org.parley.cli.internal.meeting;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.parley.cli.internal.terminal.PeopleOptions;
import org.parley.client.calendar.BusyTimes;
import org.parley.client.files.UserFile;
import picocli.CommandLine.Option;

/** The flag that says whose calendars are read. */
final class CalendarOwnerOption {
    @Option(
            names = "--me",
            paramLabel = "EMAIL",
            description =
                    "Whose declined invitations are free. Default: your address, and the one that names the calendar.")
    List<String> named = new ArrayList<>();

    BusyTimes read(List<Path> files, ZoneId zone, Supplier<Optional<String>> registered) {
        return BusyTimes.read(
                files.stream().map(UserFile::read).toList(),
                zone,
                named.isEmpty() ? registered.get() : Optional.empty(),
                PeopleOptions.addresses(named));
    }
}
