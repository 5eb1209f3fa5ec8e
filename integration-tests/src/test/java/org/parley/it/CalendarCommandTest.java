package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalendarCommandTest {
    private static final String WEEKLY =
            "DTSTART;TZID=W. Europe Standard Time:20270321T160000\nDURATION:PT1H\nRRULE:FREQ=WEEKLY";

    @TempDir
    Path folder;

    private Cli free(String event, String... options) throws IOException {
        Path file = Files.writeString(
                folder.resolve("my.ics"), "BEGIN:VCALENDAR\nBEGIN:VEVENT\n" + event + "\nEND:VEVENT\nEND:VCALENDAR\n");
        return Cli.in(
                folder,
                Stream.concat(Stream.of("calendar", "free", file), Stream.of(options))
                        .toArray());
    }

    @Test
    void printsTheFreeSlotsAsTheyWereSpelled() throws IOException {
        Cli cli = free(
                WEEKLY,
                "--zone",
                "Europe/Berlin",
                "--json",
                "--slot",
                "2027-03-28T16:00/2027-03-28T17:00",
                "--slot",
                "2027-03-28T15:00:00Z/2027-03-28T18:00+02:00",
                "--slot",
                "2027-03-28/2027-03-29",
                "2027-03-29/2027-03-30");

        assertThat(cli.json())
                .isEqualTo(
                        Cli.parse(
                                "{free: ['2027-03-28T15:00:00Z/2027-03-28T18:00+02:00', '2027-03-29/2027-03-30'], problems: []}"));
    }

    @Test
    void printsASlotOnEachLine() throws IOException {
        assertThat(free(WEEKLY, "--zone", "utc", "--slot", "2027-03-28/2027-03-29", "2027-03-29/2027-03-30")
                        .ok()
                        .out()
                        .lines())
                .containsExactly("2027-03-29/2027-03-30");
    }

    @Test
    void problemsGoToStandardErrorAndIntoTheJson() throws IOException {
        Cli cli =
                free("DTSTART:20270321T2500", "--zone", "UTC", "--slot", "2027-03-21T16:00/2027-03-21T17:00", "--json");

        assertThat(cli.json().getAsJsonArray("free")).isEmpty();
        assertThat(cli.json().getAsJsonArray("problems").get(0).getAsString())
                .contains("my.ics, line 3: DTSTART")
                .isEqualTo(cli.err().strip());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Berlin | 2027-03-21/2027-03-22 | “Berlin” is not a time zone like Europe/Berlin",
                "Europe/Berlin | 2027-03-28T02:30/2027-03-28T04:00 | does not exist in Europe/Berlin",
                "Europe/Berlin | 2027-10-31T02:30/2027-10-31T04:00 | exists twice",
                "america/new york | 2027-03-14T02:30/2027-03-14T04:00 | does not exist in America/New_York",
                "UTC | 2027-03-21T16:00 | must be START/END",
                "UTC | 2027-03-21T16:00/2027-03-21T16:00 | must end after it starts",
                "UTC | 2027-02-30/2027-03-21 | “2027-02-30” is not a date"
            })
    void refusesABadZoneOrSlot(String zone, String slot, String complaint) throws IOException {
        assertThat(free(WEEKLY, "--zone", zone, "--slot", slot).refused()).contains(complaint);
    }
}
