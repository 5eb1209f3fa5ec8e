package org.parley.client.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import biweekly.Biweekly;
import biweekly.ICalendar;
import biweekly.component.VEvent;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AppointmentTest {
    private static final Instant START = ZonedDateTime.of(2027, 7, 10, 18, 0, 0, 0, ZoneId.of("America/New_York"))
            .toInstant();
    private static final Interval TIME = new Interval(START, START.plusSeconds(3600));

    private static String ics(String title, String notes, Optional<LocalDate> day) {
        return new Appointment(
                        "id@example.org", 2, Instant.parse("2027-01-02T03:04:05.678Z"), title, "", notes, TIME, day)
                .toIcs();
    }

    @Test
    void writesTimesInUtc() {
        assertThat(ics("Review", "", Optional.empty())).isEqualTo("""
                BEGIN:VCALENDAR
                VERSION:2.0
                PRODID:-//Parley//Parley//EN
                METHOD:PUBLISH
                BEGIN:VEVENT
                UID:id@example.org
                SEQUENCE:2
                DTSTAMP:20270102T030405Z
                DTSTART:20270710T220000Z
                DTEND:20270710T230000Z
                SUMMARY:Review
                STATUS:CONFIRMED
                TRANSP:OPAQUE
                END:VEVENT
                END:VCALENDAR
                """.replace("\n", "\r\n"));
    }

    @Test
    void aCancellationNamesTheSameEventForAnotherReader() {
        ICalendar read = Biweekly.parse(
                        new Appointment("id@example.org", 3, START, "Review", "", "", TIME, Optional.empty())
                                .toCancellation())
                .first();

        VEvent event = read.getEvents().get(0);
        assertThat(read.getMethod().isCancel()).isTrue();
        assertThat(event.getStatus().isCancelled()).isTrue();
        assertThat(event.getUid().getValue()).isEqualTo("id@example.org");
        assertThat(event.getDateStart().getValue().toInstant()).isEqualTo(START);
    }

    @Test
    void aWholeDayIsADateWithoutAZone() {
        assertThat(ics("Outing", "", Optional.of(LocalDate.of(2027, 10, 31))))
                .contains("\r\nDTSTART;VALUE=DATE:20271031\r\nDTEND;VALUE=DATE:20271101\r\n");
    }

    @Test
    void textStaysTextForAnotherReader() {
        String title = "a, b; c \\n \"d\"\nEND:VEVENT\nBEGIN:VEVENT\nATTENDEE:mailto:x@example.org";
        String notes = "李😀ü,".repeat(60);
        String ics = ics(title.replace("\n", "\r\n") + "\033\0", notes, Optional.empty());

        ICalendar read = Biweekly.parse(ics).first();
        assertThat(read.getEvents()).hasSize(1);
        VEvent event = read.getEvents().get(0);
        assertThat(event.getSummary().getValue()).isEqualToNormalizingNewlines(title);
        assertThat(event.getDescription().getValue()).isEqualTo(notes);
        assertThat(event.getAttendees()).isEmpty();
        assertThat(ics.split("\r\n", -1)).allSatisfy(line -> {
            assertThat(line.getBytes(UTF_8).length).isLessThanOrEqualTo(75);
            assertThat(new String(line.getBytes(UTF_8), UTF_8)).isEqualTo(line);
        });
    }
}
