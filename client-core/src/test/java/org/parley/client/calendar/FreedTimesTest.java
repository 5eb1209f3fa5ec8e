package org.parley.client.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.client.calendar.Calendars.BERLIN;
import static org.parley.client.calendar.Calendars.calendar;
import static org.parley.client.calendar.Calendars.event;
import static org.parley.client.calendar.Calendars.expect;
import static org.parley.client.calendar.Calendars.hours;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.client.files.UserFile;

/** Time that a calendar lists, but that is not taken after all. */
class FreedTimesTest {
    private static final String SERIES = "UID:s|DTSTART:20270301T090000Z|DURATION:PT1H|";
    private static final String MOVED =
            event("UID:s|SEQUENCE:1|RECURRENCE-ID:20270315T090000Z|DTSTART:20270315T140000Z|DURATION:PT1H");

    private static Availability check(String lines, ZoneId zone, List<String> named, String starts) {
        return BusyTimes.read(
                        List.of(new UserFile("my.ics", calendar(lines).getBytes(UTF_8))),
                        zone,
                        Optional.of("ada@x.org"),
                        named)
                .check(hours(starts));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            > ATTENDEE;PARTSTAT=DECLINED:MAILTO:Ada@X.org > > true
            > ATTENDEE;EMAIL=ada@x.org;PARTSTAT=declined:/123/principal/ > > true
            > ATTENDEE;PARTSTAT=DECLINED:mailto:ben@x.org > > false
            > ATTENDEE;PARTSTAT=TENTATIVE:mailto:ada@x.org > > false
            work@x.org > ATTENDEE;PARTSTAT=DECLINED:mailto:work@x.org > > true
            work@x.org > ATTENDEE;PARTSTAT=DECLINED:mailto:work@x.org|ATTENDEE:mailto:ada@x.org > > false
            > ATTENDEE;PARTSTAT=DECLINED:mailto:ben@x.org > ben@x.org > true
            ada@x.org > ATTENDEE;PARTSTAT=DECLINED:mailto:ada@x.org > ben@x.org > false
            """)
    void anInvitationIsFreeIfTheUserDeclinedIt(String name, String attendees, String me, boolean free) {
        String lines = (name == null ? "" : "X-WR-CALNAME:" + name + "|") + event(SERIES + attendees);

        assertThat(check(lines, BERLIN, me == null ? List.of() : List.of(me), "2027-03-01T09:00")
                        .free())
                .hasSize(free ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource({"ACCEPTED, DECLINED, 2027-03-08T09:00", "DECLINED, ACCEPTED, 2027-03-15T09:00"})
    void oneOccurrenceCanBeAnsweredDifferently(String all, String one, String free) {
        String lines = event(SERIES + "RRULE:FREQ=WEEKLY|ATTENDEE;PARTSTAT=" + all + ":mailto:ada@x.org")
                + event("UID:s|RECURRENCE-ID:20270308T090000Z|DTSTART:20270308T090000Z|ATTENDEE;PARTSTAT=" + one
                        + ":mailto:ada@x.org");

        assertThat(check(lines, BERLIN, List.of(), "2027-03-08T09:00 2027-03-15T09:00")
                        .free())
                .isEqualTo(hours(free));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RRULE:FREQ=WEEKLY|EXDATE:20270315T090000Z",
                "RRULE:FREQ=WEEKLY|EXDATE;VALUE=DATE:20270315",
                "RRULE:FREQ=WEEKLY;UNTIL=20270315T085959Z",
                "RRULE:FREQ=WEEKLY;COUNT=2",
                "RRULE:FREQ=WEEKLY|STATUS:CANCELLED",
                "SUMMARY:No longer repeats"
            })
    void anEditIsFreeOnlyIfANewerSeriesDropsItsOccurrence(String rule) {
        expect(MOVED + event(SERIES + "SEQUENCE:2|" + rule), "", "2027-03-15T09:00 2027-03-15T14:00");
        expect(MOVED + event(SERIES + "SEQUENCE:1|" + rule), "2027-03-15T14:00", "2027-03-15T09:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ";COUNT=3", ";UNTIL=20270315T090000Z"})
    void anEditStaysBusyWhileANewerSeriesStillHasItsOccurrence(String end) {
        expect(MOVED + event(SERIES + "SEQUENCE:2|RRULE:FREQ=WEEKLY" + end), "2027-03-15T14:00", "2027-03-15T09:00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "20270321T230000Z", "20270321T183000Z", "20270321T110000Z", "20270322T070000Z",
                "20270322T225959Z", "20270323T035959Z", "20270322T235959Z", "20270322"
            })
    void aSeriesOfWholeDaysEndsOnItsAuthorsLastDayEverywhere(String until) {
        String lines = event("DTSTART;VALUE=DATE:20270301|RRULE:FREQ=DAILY;UNTIL=" + until);
        for (String zone : List.of("Europe/London", "America/Los_Angeles", "Asia/Tokyo")) {
            assertThat(check(lines, ZoneId.of(zone), List.of(), "2027-03-22T12:00 2027-03-23T12:00")
                            .busy())
                    .isEqualTo(hours("2027-03-22T12:00"));
        }
    }

    @Test
    void theRangeOfAFreeBusyReplyIsNoBusyTime() {
        String range = "BEGIN:VFREEBUSY|DTSTART:20270301T000000Z|DTEND:20270302T000000Z|%sEND:VFREEBUSY|";

        expect(range.formatted(""), "", "2027-03-01T09:00");
        expect(range.formatted("FBTYPE:FREE|"), "", "2027-03-01T09:00");
        expect(range.formatted("FBTYPE:BUSY-TENTATIVE|"), "2027-03-01T09:00", "2027-03-02T09:00");
    }

    @ParameterizedTest
    @CsvSource({
        "UID:a, true",
        "DTSTART:soon, true",
        "DTSTART:20270301T090000Z|RRULE FREQ=DAILY, true",
        "DTSTART:20270301T090000Z|the rest of a description, false",
        "DTSTART:20270301T090000Z|DTEND:12.03.2027 10:00, true",
        "DTSTART:20270301T090000Z|DURATION:1 week, true",
        "DTSTART:20270312T090000Z|DTEND:20270301T090000Z, true",
        "DTSTART:20270301T9am|DTEND:20270312T090000Z, true",
        "DTSTART:20270301T9am|DTEND:20270301T100000Z, false"
    })
    void onlyWhatMayLeaveBusyTimeUnmarkedIsAGap(String lines, boolean gap) {
        BusyTimes times = BusyTimes.read("my.ics", calendar(event(lines)).getBytes(UTF_8), BERLIN);

        assertThat(times.check(hours("2027-03-05T09:00")).problems()).hasSize(1);
        assertThat(times.gap().isPresent()).isEqualTo(gap);
    }

    @ParameterizedTest
    @ValueSource(strings = {"LAST-MODIFIED", "DTSTAMP"})
    void atEqualSequenceALaterSeriesCutsOffAnEditButDoesNotDeleteIt(String stamp) {
        String edit =
                event("UID:s|RECURRENCE-ID:20270315T090000Z|DTSTART:20270315T140000Z|" + stamp + ":20270201T000000Z");
        String later = SERIES + stamp + ":20270202T000000Z|RRULE:FREQ=WEEKLY";

        expect(edit + event(later + ";COUNT=2"), "", "2027-03-15T14:00");
        expect(edit + event(later + "|EXDATE:20270315T090000Z"), "2027-03-15T14:00", "2027-03-15T09:00");
        expect(edit + event(SERIES + stamp + ":20270131T000000Z|RRULE:FREQ=WEEKLY;COUNT=2"), "2027-03-15T14:00", "");
    }
}
