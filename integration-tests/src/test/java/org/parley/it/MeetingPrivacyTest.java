package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.client.Client;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.log.Entry;

/** Two results over nearly the same answers reveal their difference. Each test here holds one rule against that. */
class MeetingPrivacyTest extends InMeetings {
    private String withNoSlot(List<Client> people) {
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1", "");
        assertThat(settle(people, id).state()).isEqualTo(Meeting.State.NO_SLOT);
        return id;
    }

    @Test
    void nobodyFinishesWithFewerThanTheLeastNumberOfAnswers() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1");

        people.get(0).meetings().close(id);

        assertThat(settle(people, id).state()).isEqualTo(Meeting.State.TOO_FEW);
        assertThat(finishEntries(id)).isZero();
    }

    @Test
    void droppingSomeoneCannotTakeAMeetingBelowItsLeastNumber() {
        List<Client> people = people(3);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1", "1");

        people.get(0).meetings().drop(id, "p2@example.org");

        assertThat(settle(List.of(people.get(0), people.get(2)), id).state()).isEqualTo(Meeting.State.TOO_FEW);
        assertThat(finishEntries(id)).isEqualTo(1);
    }

    @Test
    void aRerunIsFinishedOnlyOnceEveryoneCountedHasAgreed() {
        List<Client> people = people(3);
        String id = withNoSlot(people);

        people.get(0).meetings().rerun(id);
        people.get(1).meetings().agree(id);

        Meeting waiting = settle(people, id);
        assertThat(waiting.state()).isEqualTo(Meeting.State.NEEDS_CONSENT);
        assertThat(emails(waiting.waitingFor())).containsExactly("p3@example.org");
        assertThat(waiting.reveals()).contains("second result");
        assertThat(finishEntries(id)).isEqualTo(3);
        people.get(2).meetings().agree(id);
        assertResult(settle(people, id), 2, 1);
    }

    @Test
    void droppingSomeoneWhoseConsentIsNeededEndsTheRerunInsteadOfFreeingIt() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1", "1", "");
        settle(people, id);
        people.get(0).meetings().rerun(id);
        people.subList(1, 3).forEach(client -> client.meetings().agree(id));

        people.get(0).meetings().drop(id, "p4@example.org");

        assertThat(settle(people.subList(0, 3), id).state()).isEqualTo(Meeting.State.NO_SLOT);
        assertThat(finishEntries(id)).isEqualTo(4);
        assertThatThrownBy(() -> people.get(0).meetings().rerun(id)).hasMessageContaining("cannot agree");
    }

    @Test
    void oneRefusalEndsARerun() {
        List<Client> people = people(3);
        String id = withNoSlot(people);
        people.get(0).meetings().rerun(id);
        people.get(1).meetings().agree(id);

        people.get(2).meetings().decline(id);

        assertThat(settle(people, id).state()).isEqualTo(Meeting.State.NO_SLOT);
        assertThat(finishEntries(id)).isEqualTo(3);
    }

    @Test
    void withoutADealerSomeoneWhoHasNotFinishedCanBeDroppedUnasked() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1 2", "2", "1 2", "1 2");

        people.get(0).meetings().drop(id, "p2@example.org");
        people.get(1).sync();

        Meeting meeting = settle(List.of(people.get(0), people.get(2), people.get(3)), id);
        assertResult(meeting, 15, 1);
        assertThat(emails(meeting.notCounted())).containsExactly("p2@example.org");
        assertThat(seenBy(people.get(1), id).problem().orElseThrow()).contains("no longer in this meeting");
        assertThat(seenBy(people.get(1), id).winners()).isEmpty();
    }

    @Test
    void someoneWhoHasFinishedStaysCountedEvenIfAModifiedOrganiserDropsThem() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1 2", "1 2", "1 2", "2");
        assertThatThrownBy(() -> people.get(0).meetings().drop(id, "p4@example.org"))
                .hasMessageContaining("can no longer be dropped");

        unchecked("p1", id)
                .append(OutgoingEntry.action(new Fields().put("do", "drop").put("email", "p4@example.org")));

        assertResult(settle(people, id), 17, 2);
        assertThat(finishEntries(id)).isEqualTo(4);
    }

    @Test
    void withAQuorumNobodyCountedCanBeDroppedOnceFinishingHasBegun() {
        List<Client> people = people(4);
        String id = create(
                people, among(people, 2).withMethod(Method.tally(Rule.SUM, 5).withQuorum(2)));
        answerAll(people, id, "1", "1", "1", "1");

        assertThatThrownBy(() -> people.get(0).meetings().drop(id, "p2@example.org"))
                .hasMessageContaining("can no longer be dropped");
    }

    @Test
    void droppingSomeoneWhoNeverAnsweredCostsNobodyAVisit() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1", "1");

        people.get(0).meetings().drop(id, "p4@example.org");
        people.subList(0, 3).forEach(Client::sync);

        assertResult(seenBy(people.get(0), id), 15, 1);
    }

    @Test
    void aModifiedOrganiserCannotChangeTheSlotsAfterClosingOrSpeakForAnother() {
        List<Client> people = people(3);
        String id = withNoSlot(people);

        unchecked("p1", id).append(OutgoingEntry.action(new Fields().put("do", "extend")));
        unchecked("p1", id)
                .append(OutgoingEntry.action(new Fields().put("do", "rerun").put("mostPeople", true)));
        unchecked("p1", id).append(OutgoingEntry.action(new Fields().put("do", "agree")));
        unchecked("p2", id).append(OutgoingEntry.action(new Fields().put("do", "cancel")));

        assertThat(settle(people, id).state()).isEqualTo(Meeting.State.NEEDS_CONSENT);
        assertThat(finishEntries(id)).isEqualTo(3);
    }

    @Test
    void aFinishThatLeavesItsLayerOnNamesItsSenderAndNeverReadsAsNoSlot() {
        List<Client> people = people(3);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1", "1");
        people.get(1).sync();
        Channel channel = unchecked("p1", id);
        VerifiedEntry latest = channel.log().posts().get(channel.log().head() - 1);
        assertThat(latest.key()).isEqualTo("tally/1/finish/5");

        channel.appendIf(new OutgoingEntry("tally/1/finish/6", channel.payload(latest), Bytes.EMPTY), log -> true);

        Meeting meeting = settle(people, id);
        assertThat(meeting.state()).isEqualTo(Meeting.State.FINISHING);
        assertThat(meeting.warnings()).singleElement().asString().contains("p1@example.org", "bad step");
    }

    @Test
    void theRelaySeesTheSameWhateverTheAnswersAndTheResult() {
        List<Client> people = people(3);
        List<List<String>> seen = new ArrayList<>();
        for (String[] rankings : List.of(new String[] {"1 2 3", "1=2", "3 1"}, new String[] {"", "2", "3"})) {
            String id = create(people, among(people, 3));
            answerAll(people, id, rankings);
            settle(people, id);
            seen.add(RelayStore.entries(world, id).stream()
                    .map(Entry::header)
                    .map(header -> header.sender() + header.key().replaceAll("act/.*|/[0-9a-f]{64}", "")
                            + header.message().size() + "/" + header.note().size())
                    .toList());
        }

        assertThat(seen.get(0)).hasSize(11).isEqualTo(seen.get(1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFallbacksSizesDoNotShowHowManySlotsTied(boolean quorum) {
        List<Client> people = people(2);
        Method method = quorum ? Method.tally(Rule.SUM, 2).withQuorum(2) : Method.tally(Rule.SUM, 2);
        List<List<Long>> sizes = new ArrayList<>();
        // Of 18 slots, these leave 17 and 15, and 16 share a mask.
        for (String ranking : List.of("1 18", "1=2=3 18")) {
            String id = create(people, among(people, 18).withMethod(method));
            answerAll(people, id, ranking, ranking);
            settle(people, id);
            people.get(0).meetings().next(id);
            assertResult(settle(people, id), 2, 18);
            sizes.add(RelayStore.entries(world, id).stream()
                    .map(entry -> (long) entry.header().message().size())
                    .toList());
        }

        assertThat(sizes.get(0)).isEqualTo(sizes.get(1));
    }
}
