package org.parley.client.meeting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.BadInputException;

class TypedValuesTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final List<Slot> SLOTS = IntStream.range(1, 7)
            .mapToObj(day -> Slot.wholeDay(LocalDate.of(2027, 3, day), BERLIN))
            .toList();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-03-21T09:00",
                " 2027-03-21 9:00 ",
                "2027-03-21t09:00:00",
                "2027-03-21T08:00Z",
                "2027-03-21 9am",
                "2027-03-21, 9:00\u202Fa.m.",
                "2027-03-21 9.00 Uhr",
                "2027-03-21 9h",
                "2027-03-21 8am UTC",
                "2027-03-21T17:00+09:00"
            })
    void oneMomentCanBeTypedInSeveralWays(String typed) {
        assertThat(Times.instant(typed, BERLIN)).isEqualTo("2027-03-21T08:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-02-30T09:00",
                "03/04/2027 09:00",
                "2027-03-21",
                "2027-03-21T25:00",
                "2027-03-21 9",
                "2027-03-21 13pm",
                ""
            })
    void anImpossibleOrAmbiguousMomentIsRefusedWithAnExample(String typed) {
        assertThatThrownBy(() -> Times.instant(typed, BERLIN))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("2027-03-21T16:00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "90m",
                "90",
                "1h30m",
                "1H 30 min",
                "1h30",
                "1.5h",
                "1,5 Std.",
                "1:30",
                "01:30:00",
                "1 hour 30 minutes",
                "PT1H30M"
            })
    void oneDurationCanBeTypedInSeveralWays(String typed) {
        assertThat(Times.duration(typed)).hasMinutes(90);
    }

    @Test
    void aDateAsADeadlineMeansItsEndAndZonesIgnoreCase() {
        assertThat(Times.deadline("2027-03-21", Times.zone("america/new york"))).isEqualTo("2027-03-22T04:00:00Z");
        assertThatThrownBy(() -> Times.zone("Berlin")).hasMessageContaining("Europe/Berlin");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3 1=2 5", "3, 1 = 2, 5", " 3  2=1 5 "})
    void aRankingCountsDownByTier(String typed) {
        assertThat(Answer.parse(SLOTS, typed).ranks(5)).containsExactly(4, 4, 5, 0, 3, 0);
    }

    @Test
    void ranksNeverFallBelowOneAndABusySlotLeavesNoGap() {
        Answer answer = Answer.parse(SLOTS, "1 2 3 4");

        assertThat(answer.ranks(2)).containsExactly(2, 1, 1, 1, 0, 0);
        assertThat(answer.without(Set.of(SLOTS.get(0))).ranks(5)).containsExactly(0, 5, 4, 3, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 1", "1=1", "0", "7", "1==2", "x", ""})
    void aRankingThatMakesNoSenseIsRefused(String typed) {
        assertThatThrownBy(() -> Answer.parse(SLOTS, typed)).isInstanceOf(BadInputException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a@x.org, b@x.org",
                "a@x.org b@x.org;",
                "\"Doe, Ada\" <A@x.org>, \"Roe; Ben (he/him)\" <b@x.org>",
                "Doe, Ada <a@x.org>; Roe, Ben J. <b@x.org>",
                "Ada Doe <a@x.org>\r\nBen O'Roe <b@x.org>\r\n",
                "Ada Doe <a@x.org> Ben Roe<b@x.org>",
                "To: 'a@x.org' <a@x.org>; \"old@x.org\" <b@x.org>",
                "Ada Doe [mailto:a@x.org]; Ben (b@x.org)",
                "mailto:a@x.org, b@x.org (Ben Roe)",
                "Ada Doe <a@x.org<mailto:a@x.org>>; b@x.org<mailto:b@x.org>",
                "a@x.org, b@x.org.",
                "a@x.org. Ben <b@x.org>.",
                "Team: a@x.org, <b@x.org>;",
                "Ada Doe\ta@x.org\nb@x.org\tBen Roe",
                "„Doe, Ada“\u00A0<\u202Aa@x.org\u202C>，\"B \\\"Ben\\\" Roe\" <b@x.org>"
            })
    void inviteesAreReadAsMailProgramsCopyThem(String typed) {
        assertThat(Invitee.parseAll(typed)).extracting(Invitee::email).containsExactly("a@x.org", "b@x.org");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ada",
                "ada, b@x.org",
                "ada doe@x.org",
                "Ada; Ben <b@x.org>",
                "a.x.org, Ben <b@x.org>",
                "Ada Doe, Ben Roe <b@x.org>",
                "b@x.org, Ada",
                "Ben <b@x.org",
                "Ben <ben>"
            })
    void someoneWithoutAnAddressIsRefusedRatherThanDropped(String typed) {
        assertThatThrownBy(() -> Invitee.parseAll(typed))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("name@example.org");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "h", "1.5", "1.30h", "1:75", "1.5m", "-1h"})
    void aDurationThatIsUnclearIsRefused(String typed) {
        assertThatThrownBy(() -> Times.duration(typed)).hasMessageContaining("1.5h");
    }

    @Test
    void noonMidnightAndADeadlineFollowTheTwelveHourClock() {
        assertThat(Times.instant("2027-03-21 12am", BERLIN)).isEqualTo("2027-03-20T23:00:00Z");
        assertThat(Times.instant("2027-03-21 12:30 PM", BERLIN)).isEqualTo("2027-03-21T11:30:00Z");
        assertThat(Times.deadline("2027-03-21 2pm", BERLIN)).isEqualTo("2027-03-21T13:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " 14:00-15:00",
                "T14:00-15:00",
                " 2pm-03:30",
                "T09:00-10:00",
                "T22:00-01:00",
                "T22:00-00:00",
                " 20:00-00:00",
                "T20:00-06:00",
                " 9:00 -10:00",
                " 09:00:00-10:00:00"
            })
    void whatCouldBeARangeIsNotReadAsAnOffset(String time) {
        assertThatThrownBy(() -> Times.instant("2027-03-01" + time, BERLIN)).hasMessageContaining("could be a range");
    }

    @Test
    void anOffsetWestOfGreenwichIsStillRead() {
        assertThat(Times.instant("2027-03-01T14:00-05:00", BERLIN)).isEqualTo("2027-03-01T19:00:00Z");
        assertThat(Times.instant("2027-03-01T09:00:00-10:00", BERLIN)).isEqualTo("2027-03-01T19:00:00Z");
        assertThat(Times.instant("2027-11-07T01:30-05:00", Times.zone("America/New_York")))
                .isEqualTo("2027-11-07T06:30:00Z");
    }
}
