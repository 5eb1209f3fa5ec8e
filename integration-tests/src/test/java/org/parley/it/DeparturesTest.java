package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.parley.client.Client;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.wire.spi.Fields;

/** People leave, come back as someone else, or speak from two devices, at awkward moments. */
class DeparturesTest extends InMeetings {
    private void answerOffline(Client client, String id, String ranking) {
        client.refresh();
        world.servers.stopRelay();
        client.meetings().answer(id, Answer.parse(slots(2), ranking));
        world.servers.startRelay();
    }

    @Test
    void correctingAnOfflineAnswerReplacesIt() {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        answer(people.get(0), id, "1=2");
        answerOffline(people.get(1), id, "1");

        answer(people.get(1), id, "2");

        assertResult(settle(people, id), 10, 2);
    }

    @Test
    void anOfflineAnswerDoesNotOverrideALaterOneFromAnotherDevice() {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        answerOffline(people.get(1), id, "1");
        answer(world.restore(people.get(1), "phone"), id, "2");

        people.get(1).sync();
        answer(people.get(0), id, "1=2");

        assertResult(settle(people, id), 10, 2);
        assertThat(seenBy(people.get(1), id).notice().orElseThrow()).contains("another device");
    }

    @Test
    void noNewEpochLeavesOutSomeoneWhoFinishedAndLeft() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2).withMinAnswers(2));
        answerAll(people, id, "1", "1", "2", "2");
        people.get(3).deleteAccount();

        assertThatThrownBy(() -> people.get(0).meetings().drop(id, "p3@example.org"))
                .hasMessageContaining("would give their answer away");

        Meeting meeting = settle(people.subList(0, 3), id);
        assertThat(meeting.state()).isEqualTo(Meeting.State.NO_SLOT);
        assertThat(meeting.notCounted()).isEmpty();
    }

    @Test
    void aQuorumThatCanNoLongerBeReachedSaysSo() {
        List<Client> people = people(3);
        String id = create(
                people,
                among(people, 2)
                        .withMinAnswers(2)
                        .withMethod(Method.tally(Rule.SUM, 5).withQuorum(3)));

        people.get(2).deleteAccount();

        assertThat(settle(people.subList(0, 2), id).problem().orElseThrow()).contains("Too few members are left");
    }

    @Test
    void aRerunFallsBackWhenSomeoneAgreesAndLeaves() {
        List<Client> people = people(3);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1", "");
        settle(people, id);
        people.get(0).meetings().rerun(id);
        people.subList(1, 3).forEach(client -> client.meetings().agree(id));

        people.get(2).deleteAccount();

        assertThat(settle(people.subList(0, 2), id).state()).isEqualTo(Meeting.State.NO_SLOT);
    }

    @Test
    void anOrganiserWhoLeavesSettlesTheirTie() {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1=2", "1=2");
        settle(people, id);

        people.get(0).deleteAccount();

        assertResult(seenBy(people.get(1), id), 10, 1);
    }

    @Test
    void whoeverTakesOverAFriendsAddressIsMarkedAndCanBeRemoved() {
        List<Client> people = people(3);
        Client user = people.get(0);
        user.friends().add("p2@example.org");
        people.get(1).friends().accept("p1@example.org");
        String id = create(people, among(people, 2));
        String link = user.meetings().invitation(id).link();
        people.get(1).deleteAccount();
        Client impostor = world.register("p2");
        impostor.meetings().join(link);
        impostor.chats().send(id, "it is me");

        user.refresh();

        assertThat(user.friends().list()).singleElement().matches(Friend::keyChanged);
        assertThat(user.chats().history(id).get(0).sender().name()).contains("keys changed");
        user.meetings().drop(id, "p2@example.org");
        assertThat(seenBy(impostor, id).problem().orElseThrow()).contains("no longer in this meeting");
    }

    @Test
    void anEntryThatRacesARemovalGoesUnderTheNewKey() {
        List<Client> people = people(3);
        String group = people.get(0)
                .chats()
                .startGroup("Club", World.emails("p2", "p3"))
                .id();
        Channel behind = unchecked("p2", group);
        people.get(0).chats().remove(group, "p3@example.org");

        VerifiedEntry post =
                behind.appendIf(OutgoingEntry.action(new Fields()), log -> true).orElseThrow();

        assertThatThrownBy(() -> unchecked("p3", group).payload(post)).hasMessageContaining("does not decrypt");
    }
}
