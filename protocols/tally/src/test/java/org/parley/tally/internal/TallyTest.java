package org.parley.tally.internal;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.BadInputException;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.Tally.Verdict;
import org.parley.tally.spi.TallyRule;

class TallyTest {
    @Property(tries = 120, seed = "4")
    void givesThePlainAnswer(@ForAll("unprovenRules") TallyRule rule, @ForAll boolean dealt, @ForAll long seed) {
        Random random = new Random(seed);
        int people = 1 + random.nextInt(5);
        int levels = 1 + random.nextInt(4);
        int slots = 1 + random.nextInt(random.nextBoolean() ? 4 : 36);
        int holders = people + 1 + random.nextInt(3);
        int finishers = dealt ? 2 + random.nextInt(holders - 1) : people;
        List<List<Integer>> ranks =
                Lists.tabulate(people, i -> Lists.tabulate(slots, slot -> random.nextInt(levels + 1)));
        Set<Integer> optional = IntStream.range(0, people)
                .filter(i -> rule != TallyRule.MIN && random.nextBoolean())
                .boxed()
                .collect(toSet());
        List<Integer> order = Lists.tabulate(dealt ? holders : people, i -> i);
        Collections.shuffle(order, random);

        Meeting meeting =
                new Meeting(rule, levels, slots, holders, dealt ? OptionalInt.of(finishers) : OptionalInt.empty());
        IntStream.range(0, people).forEach(i -> meeting.answer(ranks.get(i), !optional.contains(i)));
        order.subList(0, finishers).forEach(meeting::finish);

        assertThat(meeting.read()).isEqualTo(Meeting.plain(rule, ranks, optional));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void workThatIsSplitIntoManyTasksGivesThePlainAnswer(boolean dealt) {
        Random random = new Random(7);
        List<List<Integer>> ranks = Lists.tabulate(3, i -> Lists.tabulate(17, slot -> random.nextInt(91)));
        Meeting meeting = new Meeting(TallyRule.SUM, 90, 17, 4, dealt ? OptionalInt.of(3) : OptionalInt.empty());
        ranks.forEach(row -> meeting.answer(row, false));

        assertThat(meeting.finish(1, 2, 0).read()).isEqualTo(Meeting.plain(TallyRule.SUM, ranks, Set.of(0, 1, 2)));
    }

    @Test
    void allSlotsOfSeveralMasksCanTie() {
        List<Integer> all = Collections.nCopies(33, 3);

        assertThat(Meeting.ofThree(false, all, all, all).finish(0, 1, 2).read())
                .isEqualTo(new Verdict(OptionalInt.of(9), Lists.tabulate(33, i -> i + 1)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void saysSoWhenNoSlotSuitsAll(boolean dealt) {
        assertThat(Meeting.ofThree(dealt, List.of(3, 0), List.of(0, 3), List.of(3, 3))
                        .finish(2, 0, 1)
                        .read())
                .isEqualTo(new Verdict(OptionalInt.empty(), List.of()));
    }

    @Test
    void aQuorumMayIncludeHoldersWhoNeverAnswered() {
        assertThat(Meeting.usual(true).finish(4, 1, 3).read()).isEqualTo(new Verdict(OptionalInt.of(7), List.of(2)));
    }

    @Test
    void theLimitsAdmitLargeMeetings() {
        assertThatCode(() -> {
                    Tally.checkLimits(TallyRule.SUM, 3, 100, 50, OptionalInt.empty());
                    Tally.checkLimits(TallyRule.SUM, 5, 10, 200, OptionalInt.of(101));
                    Tally.checkLimits(TallyRule.SUM, 5, 199, 200, OptionalInt.empty());
                    Tally.checkLimits(TallyRule.MIN, 5, 1000, 1000, OptionalInt.of(501));
                })
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "5 | 200 | 200 | | at most 199 slots fit",
                "5 | 16 | 400 | 201 | at most 99 fits. Use a smaller quorum",
                "0 | 3 | 3 | | 1 to 100 levels",
                "5 | 1001 | 3 | | 1 to 1000 slots",
                "1 | 1 | 1001 | | 1 to 1000 people",
                "5 | 3 | 3 | 1 | at least 2",
                "5 | 3 | 3 | 4 | more than the 3 people"
            })
    void aRefusalSaysWhatToReduce(int levels, int slots, int people, Integer quorum, String advice) {
        assertThatThrownBy(() -> Tally.checkLimits(
                        TallyRule.SUM,
                        levels,
                        slots,
                        people,
                        quorum == null ? OptionalInt.empty() : OptionalInt.of(quorum)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(advice);
    }

    @Test
    void aBadAnswerIsTheUsersErrorAndNotThePreviousSenders() {
        Meeting meeting = new Meeting(TallyRule.MIN, 3, 2, 0, OptionalInt.empty());

        assertThatThrownBy(() -> meeting.answer(List.of(1, 4), true))
                .isInstanceOf(BadInputException.class)
                .hasMessage("The rank for slot 2 must be 0 to 3.");
        assertThatThrownBy(() -> meeting.answer(List.of(1), true)).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> meeting.answer(List.of(1, 1), false))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no optional people");
    }

    @Provide
    Arbitrary<TallyRule> unprovenRules() {
        return Arbitraries.of(TallyRule.MIN, TallyRule.SUM, TallyRule.ATTENDANCE);
    }
}
