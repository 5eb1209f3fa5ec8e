package org.parley.cli.internal.meeting;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.Times;
import picocli.CommandLine.Option;

/** The flags that propose times and days. */
final class SlotOptions {
    @Option(
            names = "--slot",
            paramLabel = "TIME",
            description = "A start, such as 2027-03-21T16:00, in the meeting's zone. Repeat it.")
    List<String> times = new ArrayList<>();

    @Option(names = "--day", paramLabel = "DATE", description = "A whole day, such as 2027-03-21. Repeat it.")
    List<String> days = new ArrayList<>();

    List<Slot> slots(Details details) {
        return slots(times, days, details);
    }

    static List<Slot> slots(List<String> times, List<String> days, Details details) {
        return Stream.concat(
                        times.stream().map(time -> Slot.at(Times.instant(time, details.zone()), details.duration())),
                        days.stream().map(day -> Slot.wholeDay(Times.date(day), details.zone())))
                .toList();
    }
}
