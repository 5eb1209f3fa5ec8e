package org.parley.app.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.client.calendar.Interval;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Clashes;
import org.parley.client.meeting.Slot;

class AnswerDraftTest {
    private static final List<Slot> SLOTS = IntStream.rangeClosed(1, 3)
            .mapToObj(day -> Slot.wholeDay(LocalDate.of(2027, 3, day), ZoneOffset.UTC))
            .toList();

    @Test
    void ifNeedBeOutlastsARestartAndAChangeOfLengthButNotABusyCalendar() {
        Answer sent = Answer.availability(SLOTS, List.of(), SLOTS.subList(0, 1));
        AnswerDraft draft = new AnswerDraft(Optional.of(sent), SLOTS, true, List.of());
        assertThat(draft.answer(SLOTS)).isEqualTo(sent);
        assertThat(draft.edits()).isEmpty();
        draft.mark(SLOTS.get(0), SlotMark.YES);
        draft.mark(SLOTS.get(1), SlotMark.IF_NEED_BE);

        AnswerDraft resumed = new AnswerDraft(Optional.of(sent), SLOTS, true, draft.edits());
        List<Slot> longer =
                SLOTS.stream().map(slot -> slot.lasting(Duration.ofHours(3))).toList();

        assertThat(resumed.answer(longer))
                .isEqualTo(Answer.availability(longer, longer.subList(0, 1), longer.subList(1, 2)));
        resumed.heed(Clashes.of(
                longer,
                List.of(new Interval(
                        longer.get(1).start(), longer.get(1).start().plusSeconds(60))),
                ZoneOffset.UTC));
        assertThat(resumed.markOf(longer.get(1))).isEqualTo(SlotMark.NO);
    }

    @ParameterizedTest(name = "{1}: slot {2} by {3} gives {4}")
    @CsvSource({
        "true, 1=2=3, 2, -1, 2 1=3",
        "true, 1=2=3, 2, 1, 1=3 2",
        "true, 1 2 3, 2, -1, 1=2 3",
        "true, 1 2 3, 2, 1, 1 2=3",
        "true, 1 2 3, 1, -1, 1 2 3",
        "false, 1 2 3, 2, -1, 2 1 3",
        "false, 1 2 3, 2, 1, 1 3 2",
        "false, 1 2 3, 3, 1, 1 2 3"
    })
    void aMoveMakesOrBreaksATieOnlyWhereTiesAreAllowed(
            boolean ties, String before, int slot, int direction, String after) {
        AnswerDraft draft = new AnswerDraft(Optional.of(Answer.parse(SLOTS, before)), SLOTS, ties, List.of());
        draft.move(SLOTS.get(slot - 1), direction);
        assertThat(draft.answer(SLOTS).tiers())
                .isEqualTo(Answer.parse(SLOTS, after).tiers());
    }

    @Test
    void aCalendarsVerdictDoesNotCoverSlotsAddedSince() {
        AnswerDraft draft = new AnswerDraft(Optional.empty(), SLOTS.subList(0, 2), true, List.of());
        draft.heed(new Clashes(Set.of(SLOTS.get(0)), List.of()));
        draft.adaptTo(SLOTS);
        assertThat(draft.clashes()).isEmpty();
        assertThat(draft.added()).containsExactly(SLOTS.get(2));
    }

    @Test
    void aTakenTimeClashesOnlyWithTheSlotsThatItOverlaps() {
        Interval taken = new Interval(SLOTS.get(1).start(), SLOTS.get(1).end());
        assertThat(Clashes.of(SLOTS, List.of(taken), ZoneOffset.UTC).busy()).containsExactly(SLOTS.get(1));
        assertThat(Clashes.of(SLOTS, List.of(taken), ZoneOffset.ofHours(2)).busy())
                .containsExactlyInAnyOrder(SLOTS.get(1), SLOTS.get(2));
    }

    @Test
    void busyAndWithdrawnSlotsLoseTheirTicks() {
        AnswerDraft draft = new AnswerDraft(Optional.of(Answer.parse(SLOTS, "1 2 3")), SLOTS, true, List.of());
        draft.heed(new Clashes(Set.of(SLOTS.get(0)), List.of()));
        assertThat(draft.answer(SLOTS.subList(0, 2)).tiers()).containsExactly(List.of(SLOTS.get(1)));
    }

    @Test
    void untickingAllOfASentAnswerOutlastsARestart() {
        List<Slot> slots = List.of(Slot.at(Instant.parse("2027-03-01T09:00:00Z"), Duration.ofHours(1)));
        Optional<Answer> sent = Optional.of(new Answer(slots, List.of(slots)));
        AnswerDraft draft = new AnswerDraft(sent, slots, true, List.of());
        draft.tick(slots.get(0), false);
        assertThat(new AnswerDraft(sent, slots, true, draft.edits()).inOrder()).isEmpty();
    }
}
