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
                "2027-03-21T17:00+09:00"
            })
    void oneMomentCanBeTypedInSeveralWays(String typed) {
        assertThat(Times.instant(typed, BERLIN)).isEqualTo("2027-03-21T08:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2027-02-30T09:00", "03/04/2027 09:00", "2027-03-21", "2027-03-21T25:00", ""})
    void anImpossibleOrAmbiguousMomentIsRefusedWithAnExample(String typed) {
        assertThatThrownBy(() -> Times.instant(typed, BERLIN))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("2027-03-21T16:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"90m", "90", "1h30m", "1H 30 min", "1h30"})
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
}
