package org.parley.client.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/** Small calendars, written with | for a line break. */
final class Calendars {
    static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private Calendars() {}

    static String calendar(String lines) {
        return ("BEGIN:VCALENDAR|VERSION:2.0|" + lines + "END:VCALENDAR|").replace("|", "\r\n");
    }

    static String event(String lines) {
        return "BEGIN:VEVENT|" + lines + "|END:VEVENT|";
    }

    /** The hour from this time in UTC, such as 2027-03-21T15:00. */
    static Interval hour(String start) {
        Instant instant = LocalDateTime.parse(start).toInstant(ZoneOffset.UTC);
        return new Interval(instant, instant.plusSeconds(3600));
    }

    static List<Interval> hours(String starts) {
        return Stream.of(starts.split(" ", -1))
                .filter(start -> !start.isEmpty())
                .map(Calendars::hour)
                .toList();
    }

    /** Checks that, for a user in Berlin, these hours are busy and those free, and returns the problems. */
    static List<String> expect(byte[] ics, String busy, String free) {
        Availability found = BusyTimes.read("my.ics", ics, BERLIN).check(hours(busy + " " + free));
        assertThat(found.busy()).isEqualTo(hours(busy));
        assertThat(found.free()).isEqualTo(hours(free));
        return found.problems();
    }

    static List<String> expect(String lines, String busy, String free) {
        return expect(calendar(lines).getBytes(UTF_8), busy, free);
    }
}
