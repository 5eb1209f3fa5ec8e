package org.parley.client.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.client.calendar.Calendars.BERLIN;
import static org.parley.client.calendar.Calendars.calendar;
import static org.parley.client.calendar.Calendars.event;
import static org.parley.client.calendar.Calendars.expect;

import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.BadInputException;

class FaultyCalendarTest {
    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "faulty-events.tsv", delimiter = '\t', quoteCharacter = '\'')
    void aFaultIsReportedWithItsLineAndOtherEventsStillCount(String problem, String lines, String busy, String free) {
        String sound = event("DTSTART:20260101T090000Z");

        assertThat(expect(
                        event(lines + "|SUMMARY:Private words") + sound,
                        "2026-01-01T09:00 " + Objects.toString(busy, ""),
                        free))
                .singleElement()
                .asString()
                .startsWith("my.ics, " + problem)
                .doesNotContain("Private");
    }

    @Test
    void aFileThatIsCutOffSaysSo() {
        byte[] cut = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20270301T090000Z\n".getBytes(UTF_8);

        assertThat(expect(cut, "2027-03-01T09:00", "2027-03-02T09:00"))
                .singleElement()
                .asString()
                .contains("line 2", "cut off");
    }

    @Test
    void anEventWithoutItsEndDoesNotSwallowTheNext() {
        expect(
                "BEGIN:VEVENT|DTSTART:20270301T090000Z|" + event("DTSTART:20270302T090000Z"),
                "2027-03-01T09:00 2027-03-02T09:00",
                "2027-03-03T09:00");
    }

    @Test
    void anEventWithoutItsBeginIsReported() {
        assertThat(expect("DTSTART:20270301T090000Z|END:VEVENT|", "", "2027-03-03T09:00"))
                .singleElement()
                .asString()
                .contains("line 4", "never began");
    }

    @Test
    void manyProblemsAreCounted() {
        assertThat(expect(event("UID:").repeat(150), "", "2027-03-03T09:00"))
                .hasSize(101)
                .endsWith("my.ics has 50 more problems.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<html>Please sign in</html>", "BEGIN:VCARD\nEND:VCARD\n"})
    void whatIsNoCalendarIsRefused(String text) {
        assertThatThrownBy(() -> BusyTimes.read("my.ics", text.getBytes(UTF_8), BERLIN))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("my.ics is not a calendar");
    }

    @Test
    void aFilePastTheLimitsIsRefused() {
        assertThatThrownBy(() -> BusyTimes.read("my.ics", new byte[BusyTimes.MAX_BYTES + 1], BERLIN))
                .hasMessageContaining("limit of 32 MiB");
        assertThatThrownBy(() -> BusyTimes.read(
                        "my.ics", calendar("BEGIN:VEVENT|".repeat(100)).getBytes(UTF_8), BERLIN))
                .hasMessageContaining("never end");
    }
}
