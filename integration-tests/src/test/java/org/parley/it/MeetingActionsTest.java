package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.client.Client;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;

/** What is offered works, what is refused changes nothing, and what is said of a meeting is true. */
class MeetingActionsTest extends InMeetings {
    private Cli as(String device, Object... arguments) {
        return Cli.in(world.folder.resolve(device), arguments);
    }

    private void answerOffline(Client device, String id, String ranking) {
        device.refresh();
        world.servers.stopRelay();
        device.meetings().answer(id, Answer.parse(slots(2), ranking));
        world.servers.startRelay();
    }

    @ParameterizedTest(name = "repeated: {0}")
    @ValueSource(booleans = {true, false})
    void anOfflineAnswerThatWasNotBasedOnTheLatestIsNotCountedWhateverItsClockSays(boolean repeated) {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        world.restore(people.get(1), "phone").close();
        Client phone = world.track(Client.open(world.settings("phone")
                        .withClock(Clock.offset(world.clock, Duration.ofHours(repeated ? 0 : 1))))
                .orElseThrow());
        if (repeated) {
            answer(people.get(1), id, "1");
        }
        answerOffline(phone, id, "2");
        answer(people.get(1), id, "1");

        phone.sync();
        answer(people.get(0), id, "1=2");

        assertResult(settle(people, id), 10, 1);
        assertThat(seenBy(phone, id).notice().orElseThrow()).contains("not counted", "another device");
    }

    @Test
    void theSameAnswerAgainCallsNobodyBack() {
        List<Client> people = people(3);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1");

        answer(people.get(1), id, "1");

        assertThat(emails(seenBy(people.get(0), id).waitingFor())).containsExactly("p3@example.org");
    }

    @Test
    void aNumberNeverStandsForASlotThatTheOrganiserHasNotSeenUnderIt() {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        as("p1", "meeting", "show", id).ok();
        as("p1", "meeting", "edit", id, "--add-slot", "2091-02-01T10:00").ok();

        assertThat(as("p1", "meeting", "answer", id, 1).refused()).contains("slots have changed");
        assertThat(as("p1", "meeting", "edit", id, "--remove-slot", 1).refused())
                .contains("another one");
        as("p1", "meeting", "show", id).ok();
        as("p1", "meeting", "answer", id, 1).ok();
    }

    @Test
    void moreTimeIsNotOfferedOnceEveryoneHasRepliedButAChangeOfMindCounts() {
        List<Client> people = people(3);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1");
        people.get(0).meetings().close(id);
        people.get(2).meetings().decline(id);

        assertThat(as("p1", "meeting", "show", id, "--json").json().get("actions"))
                .isEqualTo(Cli.parse("[answer, decline, edit, drop, share, 'revoke-link', cancel]"));
        assertThat(as("p1", "meeting", "extend", id).refused()).contains("more time would not help");
        answer(people.get(2), id, "1");
        assertResult(settle(people, id), 15, 1);
    }

    @Test
    void someoneWhoIsInvitedAfterTheDeadlineCanAnswerAtOnce() {
        List<Client> people = people(4);
        String id = create(
                people,
                among(people.subList(0, 3), 2)
                        .withDeadline(world.clock.instant().plusSeconds(3600)));
        answerAll(people, id, "1", "1");
        people.get(2).meetings().decline(id);
        world.clock.advance(Duration.ofHours(2));
        people.get(0).sync();

        people.get(0).meetings().invite(id, List.of(new Invitee("p4@example.org", Invitee.Need.BY_RULE)));
        answer(people.get(3), id, "1");

        assertResult(settle(people, id), 15, 1);
    }

    @Test
    void aRerunIsNotOfferedOnceSomeoneCountedHasGone() {
        List<Client> people = people(3);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1", "");
        assertThat(settle(people, id).actions()).contains(MeetingAction.RERUN);
        assertThat(as("p1", "meeting", "show", id).ok().out()).contains("meeting rerun");

        people.get(2).deleteAccount();

        assertThat(seenBy(people.get(0), id).actions()).doesNotContain(MeetingAction.RERUN);
        assertThat(as("p1", "meeting", "show", id).ok().out()).doesNotContain("meeting rerun");
    }

    @Test
    void anEditThatIsRefusedInPartChangesNothing() {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        int entries = RelayStore.entries(world, id).size();

        assertThat(as("p1", "meeting", "edit", id, "--add-slot", "2091-04-01T10:00", "--invite", "p2@example.org")
                        .refused())
                .contains("in this meeting already");

        assertThat(RelayStore.entries(world, id)).hasSize(entries);
    }

    @Test
    void afterAChangeAndTheClosingEveryoneWhoIsStillNeededIsNamed() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1", "1");
        answer(people.get(1), id, "1 2");
        people.get(0).meetings().close(id);
        people.get(0).sync();

        Meeting meeting = seenBy(people.get(0), id);
        assertThat(emails(meeting.waitingFor())).isEqualTo(World.emails("p1", "p2", "p3"));
        assertThat(emails(meeting.dueNow())).isEqualTo(World.emails("p3"));
        assertThat(meeting.task()).isEqualTo(Meeting.Task.NONE);
    }

    @Test
    void aDecidedMeetingsTimeAndExportFollowItsLength() {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1=2", "1=2");
        Meeting tied = settle(people, id);

        people.get(0).meetings().edit(id, new Details("Longer", "", "", BERLIN, Duration.ofHours(2)), tied.slots());
        as("p1", "meeting", "pick", id, 2).ok();
        assertThat(seenBy(people.get(1), id).winners())
                .containsExactly(slots(2).get(1).lasting(Duration.ofHours(2)));
        as("p1", "meeting", "edit", id, "--duration", "3h").ok();

        assertThat(as("p2", "meeting", "export", id).ok().out())
                .contains("DTSTART:20910302T090000Z", "DTEND:20910302T120000Z");
    }

    @Test
    void someoneWhoWasDroppedIsNotToldThatTheMeetingIsCancelled() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2));

        people.get(0).meetings().drop(id, "p4@example.org");

        assertThat(as("p4", "meeting", "show", id, "--json").json().get("state").getAsString())
                .isEqualTo("dropped");
    }

    @Test
    void aReminderReachesOnlyOthersAndOnlyForWhatTheyOwedThen() {
        List<Client> people = people(3);
        String id = create(people, among(people, 2));
        people.get(0).meetings().remind(id);
        assertThat(people)
                .map(client -> seenBy(client, id).reminded().isPresent())
                .containsExactly(false, true, true);

        answerAll(people, id, "1", "1", "");
        people.get(0).meetings().remind(id);
        settle(people, id);
        people.get(0).meetings().rerun(id);

        assertThat(seenBy(people.get(1), id).task()).isEqualTo(Meeting.Task.AGREE);
        assertThat(people).noneMatch(client -> seenBy(client, id).reminded().isPresent());
    }
}
