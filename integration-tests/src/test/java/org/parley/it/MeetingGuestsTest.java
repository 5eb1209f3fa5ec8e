package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.parley.client.Client;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;

/** Keyholders, guests, changes of mind and fallbacks, over real servers. */
class MeetingGuestsTest extends InMeetings {
    private static final Method TWO_KEYS = Method.availability().withKeyholders(2);

    /** A letter for each slot: y for yes, i for if need be, n for no. */
    private static Answer availability(Meeting meeting, String letters) {
        Function<Character, List<Slot>> marked = letter -> IntStream.range(0, letters.length())
                .filter(i -> letters.charAt(i) == letter)
                .mapToObj(meeting.slots()::get)
                .toList();
        return Answer.availability(meeting.slots(), marked.apply('y'), marked.apply('i'));
    }

    private static void hold(Client client, String id, String letters) {
        client.meetings().answer(id, availability(seenBy(client, id), letters));
        client.sync();
    }

    private static void visitOnce(Client client, String id, String letters) {
        Meeting meeting = seenBy(client, id);
        client.meetings().answerAsGuest(id, availability(meeting, letters), meeting.keyholders());
        client.sync();
    }

    @Test
    void guestsVisitOnceAndChangesCostNobodyElseAVisit() {
        List<Client> people = people(6);
        List<Client> keyholders = people.subList(0, 2);
        String id = create(people, among(people, 4).withMethod(TWO_KEYS));
        assertThat(seenBy(people.get(1), id).reveals())
                .contains("how many of them said yes", "next best", "The first 2");
        hold(people.get(0), id, "yyiy");
        assertThat(seenBy(people.get(2), id).keyChoice()).isEmpty();
        assertThatThrownBy(() -> visitOnce(people.get(2), id, "yyyy")).hasMessageContaining("first 2 people");
        hold(people.get(1), id, "iyny");
        assertThat(seenBy(people.get(2), id).keyChoice().orElseThrow().asGuest())
                .contains("p1, p2");
        visitOnce(people.get(2), id, "nnny");
        visitOnce(people.get(3), id, "yiyy");
        visitOnce(people.get(4), id, "nnyy");

        assertThat(seenBy(people.get(2), id).changeWarning()).isEmpty();
        hold(people.get(2), id, "iiny");
        people.get(4).meetings().decline(id);
        people.get(4).sync();
        assertThat(seenBy(people.get(0), id).editWarning(DETAILS, slots(3))).isEmpty();
        assertThat(seenBy(people.get(0), id).editWarning(DETAILS, slots(5)).orElseThrow())
                .contains("p2, p3, p4");
        people.get(0).meetings().edit(id, DETAILS, slots(3));
        assertThat(seenBy(people.get(2), id).myPart().orElseThrow()).contains("need not come back");
        assertThat(seenBy(people.get(0), id).waitingSentence())
                .hasValue("Yet to answer: p6. Needed once more after closing: p1, p2.");
        Meeting closed = people.get(0).meetings().close(id);

        assertThat(emails(closed.waitingFor())).containsExactly("p1@example.org", "p2@example.org");
        keyholders.forEach(Client::sync);
        Meeting tied = seenBy(people.get(5), id);
        assertResult(tied, 4, 1, 2);
        assertThat(tied.scoreMeaning()).hasValue("4 of 4 people can come, 2 of them with a yes.");

        Meetings organiser = people.get(0).meetings();
        organiser.pick(id, tied.slots().get(0));
        assertResult(organiser.pick(id, tied.slots().get(1)), 4, 2);
        assertThat(organiser.get(id).nextWarning().orElseThrow()).endsWith("p1, p2.");
        organiser.next(id);
        keyholders.forEach(Client::sync);
        Meeting next = seenBy(people.get(3), id);
        assertResult(next, 2, 3);
        assertThat(next.yeses()).hasValue(1);
        assertThatThrownBy(() -> organiser.next(id)).hasMessageContaining("used up");
        organiser.cancel(id);
        assertThat(organiser.export(id)).contains("METHOD:CANCEL", "DTSTART:20910303T090000Z");
    }

    @Test
    void aKeyholderWhoWithdrawsStillFinishesAndIsNotCounted() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2).withMethod(TWO_KEYS));
        hold(people.get(0), id, "yi");
        hold(people.get(1), id, "ny");
        people.get(1).meetings().decline(id);
        people.get(1).sync();
        visitOnce(people.get(2), id, "yy");
        visitOnce(people.get(3), id, "yy");

        assertThat(seenBy(people.get(1), id).task()).isEqualTo(Meeting.Task.CONNECT);
        assertResult(settle(people.subList(0, 2), id), 3, 1);
    }

    @Test
    void aRequiredPersonsChangeCallsEveryoneBackAndGuestsWaitForTheirGuards() {
        List<Client> people = people(4);
        String id = create(
                people, among(people, 2).withMethod(Method.tally(Rule.SUM, 5).withKeyholders(2)));
        answerAll(people, id, "1 2", "1 2");
        answerAsGuest(people.get(2), id, "2 1");
        assertThat(seenBy(people.get(1), id).changeWarning().orElseThrow()).contains("p1, p3");
        answer(people.get(1), id, "2");
        people.get(0).meetings().close(id);

        int before = RelayStore.entries(world, id).size();
        people.get(2).sync();
        assertThat(RelayStore.entries(world, id)).hasSize(before);
        assertThat(emails(seenBy(people.get(2), id).dueNow())).containsExactly("p1@example.org");

        assertResult(settle(people, id), 14, 2);
        assertThat(finishEntries(id)).isEqualTo(2);
    }

    @Test
    void afterAFinishOneKeyholderIsDroppedUnaskedAFurtherOneWithConsentAndNoGuest() {
        List<Client> people = people(5);
        Meetings organiser = people.get(0).meetings();
        String id = create(people, among(people, 2).withMethod(TWO_KEYS));
        IntStream.range(0, 4).forEach(i -> hold(people.get(i), id, i == 0 ? "yy" : "ny"));
        visitOnce(people.get(4), id, "yn");
        people.get(0).sync();
        assertThatThrownBy(() -> organiser.drop(id, "p5@example.org")).hasMessageContaining("can no longer be dropped");

        organiser.drop(id, "p4@example.org");
        people.subList(0, 3).forEach(Client::sync);
        assertThat(seenBy(people.get(4), id).myPart().orElseThrow()).contains("Send your answer again");
        visitOnce(people.get(4), id, "yn");
        people.get(0).sync();
        assertThat(finishEntries(id)).isEqualTo(2);

        assertThat(organiser.drop(id, "p3@example.org").state()).isEqualTo(Meeting.State.NEEDS_CONSENT);
        List<Client> staying = List.of(people.get(0), people.get(1), people.get(4));
        staying.forEach(client -> {
            client.refresh();
            client.meetings().agree(id);
            client.sync();
        });
        visitOnce(people.get(4), id, "yn");
        assertResult(settle(staying, id), 2, 1, 2);
    }

    @Test
    void aGuestWhoAnswersForANewSlotBeforeTheirGuardsStaysAGuest() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2).withMethod(TWO_KEYS));
        people.subList(0, 2).forEach(client -> hold(client, id, "yy"));
        visitOnce(people.get(2), id, "ny");
        people.get(0).meetings().edit(id, DETAILS, slots(3));

        hold(people.get(2), id, "nny");
        people.subList(0, 2).forEach(client -> hold(client, id, "yyy"));
        people.get(0).meetings().close(id);

        Meeting meeting = settle(people, id);
        assertResult(meeting, 3, 3);
        assertThat(meeting.keyholders()).map(Contact::name).containsExactly("p1", "p2");
    }

    @Test
    void whoChoosesAKeyAfterAnUnsentAnswerAsAGuestHoldsOne() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2).withMethod(TWO_KEYS));
        people.subList(0, 2).forEach(client -> hold(client, id, "yy"));
        Meeting shown = seenBy(people.get(2), id);
        Meetings meetings = people.get(2).meetings();
        world.servers.close();
        assertThat(meetings.answerAsGuest(id, availability(shown, "ny"), shown.keyholders())
                        .keyChoice())
                .isPresent();

        meetings.answer(id, availability(shown, "ny"));
        world.restartServers();
        people.get(2).sync();

        assertThat(seenBy(people.get(0), id).keyholders()).map(Contact::name).containsExactly("p1", "p2", "p3");
    }

    @Test
    void aCancellationDuringAFallbackNamesTheTimeThatWasPicked() {
        List<Client> people = people(2);
        String id = create(people, among(people, 3).withMethod(TWO_KEYS));
        people.forEach(client -> hold(client, id, "yyi"));
        settle(people, id);
        Meetings organiser = people.get(0).meetings();
        organiser.pick(id, slots(3).get(1));
        organiser.next(id);

        assertThat(organiser.cancel(id).cancelledTime()).contains(slots(3).get(1));
    }

    @Test
    void aSixthChangeIsRefusedAndTheFifthStands() {
        List<Client> people = people(3);
        String id = create(people, among(people, 2).withMethod(TWO_KEYS).withMinAnswers(2));
        Stream.of("yn", "ny", "yn", "ny", "yn", "ny").forEach(letters -> hold(people.get(0), id, letters));

        assertThatThrownBy(() -> hold(people.get(0), id, "yn")).hasMessageContaining("no room for another change");

        hold(people.get(1), id, "yy");
        people.get(0).meetings().close(id);
        assertResult(settle(people, id), 2, 2);
    }

    @Test
    void aSecretaryWithoutAShareReadsAQuorumsResultAndItsFallback() {
        List<Client> people = people(4);
        String id = create(
                people,
                among(people, 2).notAttending().withMethod(Method.availability().withQuorum(2)));
        people.subList(1, 4).forEach(client -> hold(client, id, "yi"));
        assertResult(settle(people, id), 3, 1);

        people.get(0).meetings().next(id);
        people.subList(1, 3).forEach(Client::sync);

        assertResult(seenBy(people.get(0), id), 3, 2);
    }
}
