package org.parley.client.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.parley.client.calendar.Calendars.calendar;
import static org.parley.client.calendar.Calendars.event;
import static org.parley.client.calendar.Calendars.expect;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class BusyTimesTest {
    private static final String WEEKLY =
            "UID:a|DTSTART;TZID=Europe/Berlin:20270307T160000|DURATION:PT1H|RRULE:FREQ=WEEKLY";

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "events.tsv", delimiter = '\t', quoteCharacter = '\'')
    void anEventTakesItsTime(String behaviour, String lines, String busy, String free) {
        assertThat(expect(event(lines), busy, free)).isEmpty();
    }

    @Test
    void aMovedOccurrenceFreesItsOldTimeAndACancelledOneIsFree() {
        String moved = event("UID:a|RECURRENCE-ID:20270314T150000Z|DTSTART:20270315T090000Z|DTEND:20270315T100000Z");
        String cancelled = event("UID:a|RECURRENCE-ID;TZID=Europe/Berlin:20270321T160000|STATUS:CANCELLED");

        assertThat(expect(
                        moved + event(WEEKLY) + cancelled,
                        "2027-03-07T15:00 2027-03-15T09:00 2027-03-28T14:00",
                        "2027-03-14T15:00 2027-03-21T15:00 2027-03-22T09:00"))
                .isEmpty();
    }

    @Test
    void aChangeToAllFollowingOccurrencesMovesThem() {
        String later = event(
                "UID:a|RECURRENCE-ID;RANGE=THISANDFUTURE:20270314T150000Z|DTSTART;TZID=Europe/Berlin:20270315T180000|DURATION:PT2H");
        String ended = event("UID:a|RECURRENCE-ID;RANGE=THISANDFUTURE:20270404T140000Z|STATUS:CANCELLED");

        assertThat(expect(
                        event(WEEKLY) + later + ended,
                        "2027-03-07T15:00 2027-03-15T17:00 2027-03-22T18:00 2027-03-29T16:00",
                        "2027-03-08T17:00 2027-03-14T15:00 2027-03-21T15:00 2027-03-29T18:00 2027-04-12T16:00"))
                .isEmpty();
    }

    @Test
    void anOccurrenceCountsWithoutItsSeries() {
        assertThat(expect(
                        event("UID:a|RECURRENCE-ID:20270314T150000Z|DTSTART:20270315T090000Z|DURATION:PT1H"),
                        "2027-03-15T09:00",
                        "2027-03-14T15:00"))
                .isEmpty();
    }

    @Test
    void theNewestVersionOfAnEventCounts() {
        String lines = event("UID:a|SEQUENCE:2|DTSTART:20270301T090000Z")
                + event("UID:a|SEQUENCE:1|DTSTART:20270302T090000Z")
                + event("UID:a|SEQUENCE:2|DTSTART:20270303T090000Z");

        assertThat(expect(lines, "2027-03-01T09:00 2027-03-03T09:00", "2027-03-02T09:00"))
                .isEmpty();
    }

    @Test
    void aZoneThatTheFileDefinesIsFollowedThroughItsChanges() {
        String zone = "BEGIN:VTIMEZONE|TZID:(UTC-05:00) Here\\, there|TZURL:https://example.org/never-fetched|"
                + "BEGIN:STANDARD|DTSTART:16010101T020000|TZOFFSETFROM:-0400|TZOFFSETTO:-0500|RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11|END:STANDARD|"
                + "BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:-0500|TZOFFSETTO:-0400|RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE|";
        String daily = event("DTSTART;TZID=\"(UTC-05:00) Here, there\":20270101T120000|DURATION:PT1H|RRULE:FREQ=DAILY");
        String skipped = event("DTSTART;TZID=(UTC-05:00) Here, there:20270314T023000|DURATION:PT30M");

        assertThat(expect(
                        daily + skipped + zone,
                        "2027-03-13T17:00 2027-03-14T16:00 2027-11-06T16:00 2027-11-07T17:00 2027-03-14T07:00",
                        "2027-03-13T16:00 2027-03-14T17:00 2027-11-07T16:00 2027-03-14T06:00"))
                .isEmpty();
    }

    @Test
    void theCalendarsOwnZoneHoldsForFloatingTimesButNotForUtc() {
        String lines =
                "X-WR-TIMEZONE:Asia/Tokyo|" + event("DTSTART:20270301T180000") + event("DTSTART:20270302T180000Z");

        assertThat(expect(lines, "2027-03-01T09:00 2027-03-02T18:00", "2027-03-01T17:00 2027-03-02T09:00"))
                .isEmpty();
    }

    @Test
    void freeBusyPeriodsCountUnlessTheyAreFree() {
        String lines =
                "BEGIN:VFREEBUSY|DTSTART:20270301T000000Z|DTEND:20270401T000000Z|FREEBUSY:20270301T090000Z/PT1H,20270301T120000Z/20270301T130000Z|"
                        + "FREEBUSY;FBTYPE=BUSY-TENTATIVE:20270302T090000Z/PT1H|FREEBUSY;FBTYPE=FREE:20270303T090000Z/PT1H|END:VFREEBUSY|";

        assertThat(expect(
                        lines,
                        "2027-03-01T09:00 2027-03-01T12:00 2027-03-02T09:00",
                        "2027-03-01T10:00 2027-03-03T09:00"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "UTF-32LE, true", "windows-1252, false"})
    void readsEveryUsualEncoding(String charset, boolean mark) {
        String text = (mark ? "\uFEFF" : "") + calendar(event("SUMMARY:Müller|DTSTART:2027030| 1T090000Z"));

        assertThat(expect(text.getBytes(Charset.forName(charset)), "2027-03-01T09:00", "2027-03-01T10:00"))
                .isEmpty();
    }

    @Test
    void readsSeveralCalendarsInOneFile() {
        String text = calendar(event("UID:a|DTSTART:20270301T090000Z")) + "\uFEFF"
                + calendar(event("UID:a|SEQUENCE:1|DTSTART:20270302T090000Z"));

        assertThat(expect(text.getBytes(UTF_8), "2027-03-01T09:00 2027-03-02T09:00", "2027-03-03T09:00"))
                .isEmpty();
    }

    @Test
    void readsTwentyMegabytes() {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; lines.length() < 20_000_000; i++) {
            lines.append(event("UID:" + i + "|SUMMARY:Weekly review of things|DTSTART;TZID=Europe/Berlin:"
                    + (2000 + i % 27) + "0301T100000|DURATION:PT1H" + (i % 4 == 0 ? "|RRULE:FREQ=WEEKLY" : "")));
        }

        assertThat(expect(
                        lines + event("DTSTART:20270302T150000Z"),
                        "2027-03-02T09:00 2027-03-02T15:00",
                        "2027-03-02T10:00"))
                .isEmpty();
    }

    record Expected(String zone, List<String> slots, List<String> free) {}

    @Test
    void agreesWithAnotherReaderOnPublicCalendars() throws IOException {
        Path folder = Path.of(System.getProperty("parley.root"), "../shared/data/ics");
        assumeTrue(Files.isDirectory(folder), "the public calendars are not beside this checkout");
        Map<String, Expected> files =
                new Gson().fromJson(Files.readString(folder.resolve("expected.json")), new TypeToken<>() {});

        assertThat(files).isNotEmpty().allSatisfy((name, expected) -> {
            Availability found = BusyTimes.read(name, bytesOf(folder.resolve(name)), ZoneId.of(expected.zone()))
                    .check(intervals(expected.slots()));
            assertThat(found.free()).isEqualTo(intervals(expected.free()));
            assertThat(found.problems()).isEmpty();
        });
    }

    private static byte[] bytesOf(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Interval> intervals(List<String> slots) {
        return slots.stream()
                .map(slot -> slot.split("/", -1))
                .map(ends -> new Interval(Instant.parse(ends[0]), Instant.parse(ends[1])))
                .toList();
    }
}
