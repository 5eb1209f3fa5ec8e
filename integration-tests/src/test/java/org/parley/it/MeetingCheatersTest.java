package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.parley.client.Client;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.internal.state.DecisionProtocol.NextStep;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.tally.internal.Cheat;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyStep;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;

/** Five people, of whom p1 organises, and p1 and p2 answer first and hold the keys. One cheats, in one way at a time. */
class MeetingCheatersTest extends InMeetings {
    private static final Method METHOD = Method.tally(Rule.SUM, 2).withKeyholders(2);

    private List<Client> people;
    private String id;

    @BeforeEach
    void register() {
        people = people(5);
    }

    /** Slot 1 has 4 points and slot 2 has 1. */
    private void start(Method method) {
        id = create(people, allOptional(people, 2).withMethod(method).withMinAnswers(2));
        answerAll(people, id, "1", "1 2");
    }

    private Client p(int number) {
        return people.get(number - 1);
    }

    private CheatingMember cheater(int number) {
        return new CheatingMember(
                unchecked("p" + number, id), world.track(sessionIn(world.folder.resolve("p" + number), world.clock)));
    }

    private void close() {
        p(1).meetings().close(id);
    }

    private Meeting settleAmong(Integer... numbers) {
        return settle(Stream.of(numbers).map(this::p).toList(), id);
    }

    private void assertNamed(int witness, int culprit, String complaint) {
        assertThat(seenBy(p(witness), id).warnings())
                .singleElement()
                .asString()
                .contains(emailOf(p(culprit)), complaint);
    }

    private long finishesBy(int number) {
        UserId user = unchecked("p" + number, id).me();
        return RelayStore.entries(world, id).stream()
                .filter(entry -> entry.header().sender().equals(user)
                        && entry.header().key().contains("/finish"))
                .count();
    }

    @Test
    void theCheatersCodePassesWhenItKeepsTheRules() {
        start(METHOD);
        cheater(3).answer(Cheat.LEGAL_ANSWER);
        close();
        cheater(2).finish(Cheat.LEGAL_FINISH);

        Meeting meeting = settleAmong(1, 4);

        assertResult(meeting, 5, 1);
        assertThat(meeting.warnings()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"COUNT_TWICE", "LOWER_A_SCORE", "SWAP_SCORES", "COPY_COMMITMENTS", "COPY_A_STEP"})
    void theNextToAnswerCatchesABadAnswerAndNobodyIsCalledBack(Cheat cheat) {
        start(METHOD);
        cheater(3).answer(cheat);

        answerAsGuest(p(4), id, "1");

        assertNamed(5, 3, "bad step");
        assertThat(emails(seenBy(p(5), id).waitingFor())).containsExactly("p5@example.org");
        close();
        assertResult(settleAmong(1, 2, 5), 6, 1);
    }

    @Test
    void aStepThatOnlyOneCanReadIsBadForThatOneToo() {
        start(METHOD);
        cheater(3).answerFor(new Email(emailOf(p(5))));

        answerAsGuest(p(4), id, "1");

        assertNamed(5, 3, "bad step");
    }

    @Test
    void aKeyholderCatchesABadAnswerThatIsTheLast() {
        start(METHOD);
        cheater(3).answer(Cheat.COUNT_TWICE);
        close();

        Meeting meeting = settleAmong(1, 2);

        assertResult(meeting, 4, 1);
        assertNamed(4, 3, "bad step");
        assertThat(emails(meeting.notCounted())).contains("p3@example.org");
    }

    @Test
    void aKeyThatCancelsTheOthersIsCaughtBehindAnAccomplicesValidStep() {
        start(METHOD);
        cheater(3).answer(Cheat.CANCEL_THE_KEYS);
        CheatingMember accomplice = cheater(4);
        accomplice.answer(Cheat.LEGAL_ANSWER);
        long epoch = accomplice.state().epoch().number();

        answer(p(5), id, "1");

        assertNamed(2, 3, "bad step");
        assertThat(RelayStore.entries(world, id))
                .filteredOn(entry -> entry.header().key().startsWith("tally/" + epoch + "/"))
                .hasSize(4);
        p(1).meetings().drop(id, emailOf(p(4)));
        assertResult(settleAmong(1, 2, 5), 6, 1);
    }

    @Test
    void whoWithdrawsAnotherAnswerKeepsTheirOwn() {
        start(METHOD);
        answerAsGuest(p(3), id, "1");
        cheater(3).withdraw(Cheat.WITHDRAW_ANOTHER_ANSWER);

        answerAsGuest(p(4), id, "2");

        assertNamed(5, 3, "bad step");
        close();
        assertResult(settleAmong(1, 2), 6, 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"FINISH_WITH_SIGMA_ZERO", "FINISH_WITH_A_WRONG_LAYER", "FINISH_ANOTHER_STATE"})
    void nobodyBuildsOnABadFinishAndTheOrganiserGoesOnWithoutItsSender(Cheat cheat) {
        start(METHOD);
        answer(p(3), id, "1");
        close();
        cheater(2).finish(cheat);

        p(1).sync();

        assertNamed(3, 2, "bad step");
        Meeting caught = seenBy(p(1), id);
        assertThat(caught.task()).isEqualTo(Meeting.Task.DROP);
        assertThat(caught.dropWarning(emailOf(p(2))).orElseThrow()).contains("p3");
        p(1).meetings().drop(id, emailOf(p(2)));
        assertResult(settleAmong(1, 3), 4, 1);
    }

    @Test
    void nobodyShowsAResultFromABadLastFinishAndItsSenderCanBeDropped() {
        start(METHOD);
        answerAsGuest(p(3), id, "1");
        close();
        p(1).sync();
        cheater(2).finish(Cheat.FINISH_WITH_A_WRONG_LAYER);

        assertThat(seenBy(p(3), id).state()).isEqualTo(Meeting.State.FINISHING);
        p(1).sync();

        assertNamed(3, 2, "bad step");
        p(1).meetings().drop(id, emailOf(p(2)));
        assertThat(seenBy(p(3), id).task()).isEqualTo(Meeting.Task.ANSWER);
        assertThat(seenBy(p(3), id).changeWarning().orElseThrow()).contains("You will hold a key");
        assertThatThrownBy(() -> answer(p(3), id, "2")).hasMessageContaining("cannot change");
        answer(p(3), id, "1");
        assertResult(settleAmong(1, 3), 4, 1);
    }

    @Test
    void aFalseObjectionNamesTheObjectorAndChangesNothing() {
        start(METHOD);
        CheatingMember objector = cheater(3);
        objector.post(new MeetingEvent.Objected(
                objector.state().epoch().chain().get().links().get(1).origin().sequence()));
        close();

        assertResult(settleAmong(1, 2), 4, 1);
        assertNamed(2, 3, "objected to a step that is sound");
    }

    @Test
    void aStepThatIsNotTheirsNamesItsSenderAndChangesNothing() {
        start(METHOD);
        cheater(3)
                .take(
                        NextStep.FINISH,
                        epoch -> new TallyStep(new TallyAction.FinishClosing(), new byte[9], new byte[0]));
        close();

        assertResult(settleAmong(1, 2), 4, 1);
        assertNamed(2, 3, "not theirs");
    }

    @Test
    void aFallbackThatLeavesOutALoserIsCaughtAndTheResultStands() {
        start(METHOD);
        close();
        settleAmong(1, 2);
        cheater(1).post(new MeetingEvent.NextAsked(List.of(false, true)));

        assertResult(settleAmong(2, 3), 4, 1);
        assertNamed(3, 1, "bad step");
        assertThat(finishesBy(2)).isEqualTo(1);
    }

    @Test
    void aFallbackAfterAnUnreadableResultNamesWhoAskedForIt() {
        start(METHOD);
        close();
        p(2).sync();
        CheatingMember organiser = cheater(1);
        organiser.finish(Cheat.FINISH_WITH_A_WRONG_LAYER);
        organiser.post(new MeetingEvent.NextAsked(List.of(true, false)));
        organiser.post(new MeetingEvent.Objected(RelayStore.entries(world, id).size()));

        assertThat(settleAmong(2, 3).state()).isEqualTo(Meeting.State.FINISHING);
        assertNamed(3, 1, "bad step");
        assertThat(finishesBy(2)).isEqualTo(1);
    }

    @Test
    void aQuorumFinishesWithoutWhoeverSentABadFinish() {
        start(METHOD.withQuorum(2));
        close();
        cheater(3)
                .take(
                        NextStep.FINISH,
                        epoch -> new TallyStep(new TallyAction.FinishClosing(), new byte[9], new byte[0]));

        assertResult(settleAmong(4, 5), 4, 1);
        assertNamed(1, 3, "bad step");
    }

    /** The relay keeps p2's finish for itself, so that p1, who holds the other key, can read this closing. */
    private MeetingState closeAndHideAFinish() {
        start(METHOD);
        answerAsGuest(p(3), id, "1");
        answerAsGuest(p(4), id, "2");
        close();
        RelayStore.whileSwallowingEntries(
                world, () -> assertThatThrownBy(p(2)::sync).isInstanceOf(RuntimeException.class));
        assertThat(finishesBy(2)).isZero();
        return cheater(1).state();
    }

    @Test
    void afterAHiddenFinishNoClosingWithoutAGuestIsFinished() {
        closeAndHideAFinish();
        p(1).meetings().drop(id, emailOf(p(4)));

        Meeting meeting = settleAmong(1, 2, 3);

        assertThat(meeting.problem().orElseThrow()).contains("second result");
        assertThat(finishesBy(2)).isZero();
    }

    @Test
    void aClaimedRestoreGetsTheSameClosingFinishedAndNoOther() {
        MeetingState closed = closeAndHideAFinish();
        CheatingMember organiser = cheater(1);
        organiser.claimRestore(closed, false, seat -> !seat.email().address().equals(emailOf(p(4))));

        p(1).sync();
        Meeting asking = settleAmong(2, 3, 4);

        assertThat(asking.state()).isEqualTo(Meeting.State.NEEDS_CONSENT);
        assertThat(emails(asking.waitingFor())).contains("p4@example.org");
        assertThat(finishesBy(2)).isZero();

        organiser.claimRestore(closed, true, seat -> true);
        assertResult(settleAmong(2, 1, 3, 4), 6, 1);
    }

    @Test
    void otherCommitmentsInALaterEpochNeedEveryonesConsent() {
        MeetingState closed = closeAndHideAFinish();
        CheatingMember organiser = cheater(1);
        organiser.claimRestore(closed, false, seat -> true);
        organiser.enterAs(0, 2);

        Meeting asking = settleAmong(2, 3, 4);

        assertThat(asking.state()).isEqualTo(Meeting.State.NEEDS_CONSENT);
        assertThat(asking.reveals()).contains("earlier count");
        assertThat(finishesBy(2)).isZero();
        p(3).meetings().decline(id);
        assertThat(settleAmong(2, 3, 4).problem().orElseThrow()).contains("p3", "has not agreed");
        assertThat(finishesBy(2)).isZero();
    }
}
