package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.parley.client.Client;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.meeting.Invitation;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;
import org.parley.wire.Refusal;

class MeetingLifeTest extends InMeetings {
    private Instant inAnHour() {
        return world.clock.instant().plus(Duration.ofHours(1));
    }

    private Client newcomer(String name, Invitation invitation) {
        return world.track(Client.register(world.settings(name), invitation.message(), name, World.email(name)));
    }

    @Test
    void aNewcomerRegistersAndJoinsInOneStepWhileTheOrganiserIsOffline() {
        Client ada = world.register("ada");
        String id = ada.meetings()
                .create(Proposal.of(DETAILS, slots(2), List.of(new Invitee("Ben@Example.org", Invitee.Need.BY_RULE))))
                .id();
        Invitation invitation = ada.meetings().invitation(id);
        answer(ada, id, "1 2");
        ada.close();

        assertThatThrownBy(() -> newcomer("eve", invitation)).hasMessageContaining("only those who were invited");
        Client ben = newcomer("ben", invitation);
        assertThat(ben.meetings().get(id).details()).isEqualTo(DETAILS);
        assertThat(ben.meetings().get(id).reveals()).contains("only two answers");
        answer(ben, id, "2");

        assertResult(settle(List.of(world.open("ada"), world.restore(ben, "ben-phone")), id), 9, 2);
    }

    @Test
    void aWithdrawnLinkNeitherRegistersNorAdmitsAndANewOneReachesTheHistory() {
        Client ada = world.register("ada");
        Client cleo = world.register("cleo");
        String id = ada.meetings()
                .create(Proposal.of(DETAILS, slots(2), List.of()).openToAnyone())
                .id();
        Invitation first = ada.meetings().invitation(id);
        Client ben = newcomer("ben", first);
        answer(ben, id, "1");

        ada.meetings().revokeLink(id);

        assertThatThrownBy(() -> newcomer("dev", first)).isInstanceOf(Refusal.class);
        assertThatThrownBy(() -> cleo.meetings().join(first.link())).hasMessageContaining("withdrawn");
        cleo.meetings().join(ada.meetings().invitation(id).link());
        answerAll(List.of(ada, cleo), id, "1", "2 1");
        assertThat(settle(List.of(ada, ben, cleo), id).state()).isEqualTo(Meeting.State.OPEN);
        ada.meetings().close(id);
        assertResult(settle(List.of(ada, ben, cleo), id), 14, 1);
    }

    @Test
    void afterItsDeadlineAnyMemberClosesItAndTheResultNamesWhoWasNotCounted() {
        List<Client> people = people(5);
        String id = create(people, among(people, 2).withDeadline(inAnHour()));
        answerAll(people.subList(1, 4), id, "1", "1", "2 1");
        people.get(4).meetings().decline(id);
        world.clock.advance(Duration.ofHours(1));

        people.subList(1, 4).forEach(Client::sync);

        Meeting meeting = seenBy(people.get(0), id);
        assertResult(meeting, 14, 1);
        assertThat(emails(meeting.notCounted())).containsExactly("p1@example.org", "p5@example.org");
    }

    @Test
    void aClockThatRunsAheadOfTheRelaysClosesNothing() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2).withDeadline(inAnHour()));
        answerAll(people, id, "1", "1", "1");

        world.track(Client.open(world.settings("p2").withClock(Clock.offset(Clock.systemUTC(), Duration.ofHours(2))))
                        .orElseThrow())
                .sync();

        assertThat(seenBy(people.get(0), id).state()).isEqualTo(Meeting.State.OPEN);
    }

    @Test
    void aChangeAMinuteBeforeTheDeadlineLosesNobodysAnswer() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2).withDeadline(inAnHour()));
        answerAll(people, id, "1 2", "2 1", "1 2");
        world.clock.advance(Duration.ofMinutes(59));
        assertThat(seenBy(people.get(2), id).changeWarning()).isPresent();

        answer(people.get(2), id, "2");
        world.clock.advance(Duration.ofMinutes(2));
        people.get(2).sync();

        assertThat(emails(seenBy(people.get(2), id).dueNow())).containsExactly("p1@example.org", "p2@example.org");
        assertResult(settle(people, id), 14, 2);
    }

    @Test
    void anAnswerAfterClosingIsRefusedAndTheEarlierOneStands() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1", "1 2");
        people.get(0).meetings().close(id);

        assertThatThrownBy(() -> answer(people.get(2), id, "2")).hasMessageContaining("earlier answer stands");
        assertThatThrownBy(() -> answer(people.get(3), id, "2")).hasMessageContaining("no more answers");
        assertThatThrownBy(() -> people.get(2).meetings().decline(id)).hasMessageContaining("earlier answer stands");
        assertResult(settle(people, id), 15, 1);
    }

    @Test
    void aSlotAddedLaterIsNotANoFromThoseWhoAnsweredBefore() {
        List<Client> people = people(3);
        String id = create(people, among(people, 1).withMinAnswers(2));
        answer(people.get(1), id, "1");
        people.get(0).meetings().edit(id, DETAILS, slots(2));

        assertThatThrownBy(() -> people.get(2).meetings().answer(id, Answer.parse(slots(1), "1")))
                .hasMessageContaining("slots have changed");
        answer(people.get(0), id, "2");
        people.get(0).meetings().close(id);
        Meeting waiting = settle(people, id);
        assertThat(waiting.state()).isEqualTo(Meeting.State.FINISHING);
        assertThat(emails(waiting.dueNow())).containsExactly("p2@example.org");
        assertThat(seenBy(people.get(1), id).task()).isEqualTo(Meeting.Task.ANSWER);

        answer(people.get(1), id, "1 2");
        assertResult(settle(people, id), 9, 2);
    }

    @Test
    void removingASlotNeedsNoNewAnswers() {
        List<Client> people = people(3);
        String id = create(people, among(people, 3));
        answerAll(people, id, "1 2 3", "1 3 2");

        people.get(0).meetings().edit(id, DETAILS, slots(3).subList(1, 3));
        answer(people.get(2), id, "2 1");

        assertResult(settle(people, id), 12, 2);
    }

    @Test
    void anAnswerGivenOfflineIsSentLaterOrLeavesANotice() {
        List<Client> people = people(4);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1");
        people.forEach(Client::refresh);
        world.servers.stopRelay();

        for (Client late : people.subList(2, 4)) {
            assertThat(late.meetings().answer(id, Answer.parse(slots(2), "2 1")).unsent())
                    .isTrue();
            late.close();
        }
        world.servers.startRelay();
        List<Client> back = List.of(people.get(0), people.get(1), world.open("p3"), world.open("p4"));
        back.get(2).sync();
        back.get(0).meetings().close(id);

        assertResult(settle(back, id), 14, 1);
        assertThat(back.get(3).meetings().get(id).notice().orElseThrow()).contains("offline", "closed");
    }

    @Test
    void withTooFewAnswersTheOrganiserExtendsAndInvitesMore() {
        List<Client> people = people(4);
        String id = create(people, among(people.subList(0, 3), 2).withDeadline(inAnHour()));
        answerAll(people, id, "1", "1");
        people.get(0).meetings().remind(id);
        assertThat(seenBy(people.get(2), id).reminded()).isPresent();
        assertThat(seenBy(people.get(1), id).reminded()).isEmpty();
        world.clock.advance(Duration.ofHours(2));
        assertThat(settle(people.subList(0, 3), id).task()).isEqualTo(Meeting.Task.EXTEND_OR_CANCEL);

        people.get(0).meetings().extend(id, Optional.of(inAnHour()));
        people.get(0).meetings().invite(id, List.of(new Invitee("p4@example.org", Invitee.Need.BY_RULE)));
        people.get(2).meetings().decline(id);
        answer(people.get(3), id, "1");

        assertResult(settle(people, id), 15, 1);
    }

    @Test
    void aCancelledMeetingTakesNoAnswerAndNoTurn() {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        answerAll(people, id, "1", "1");

        people.get(0).meetings().cancel(id);

        assertThat(settle(people, id).state()).isEqualTo(Meeting.State.CANCELLED);
        assertThat(finishEntries(id)).isEqualTo(1);
        assertThatThrownBy(() -> answer(people.get(1), id, "2")).hasMessageContaining("cancelled");
    }

    @Test
    void deletingAnAccountFreesItsAddressAndHoldsNobodyUp() {
        List<Client> people = people(4);
        String joined = create(people, among(people, 2));
        String own = people.get(3)
                .meetings()
                .create(Proposal.of(DETAILS, slots(2), List.of(new Invitee("p1@example.org", Invitee.Need.BY_RULE))))
                .id();
        answer(people.get(3), joined, "2");
        answerAll(people, joined, "1", "1");

        people.get(3).deleteAccount();
        answer(people.get(2), joined, "1");

        assertResult(settle(people.subList(0, 3), joined), 15, 1);
        assertThat(seenBy(people.get(0), own).state()).isEqualTo(Meeting.State.CANCELLED);
        assertThat(world.folder.resolve("p4")).isEmptyDirectory();
        world.register("p4");
    }

    @Test
    void proposalsThatCannotWorkAreRefusedByPart() {
        Meetings meetings = world.register("ada").meetings();
        List<Invitee> two = List.of(
                new Invitee("a@example.org", Invitee.Need.BY_RULE),
                new Invitee("b@example.org", Invitee.Need.OPTIONAL));
        List<Invitee> many = IntStream.range(0, 900)
                .mapToObj(i -> new Invitee(i + "@example.org", Invitee.Need.BY_RULE))
                .toList();
        Proposal fine = Proposal.of(DETAILS, slots(2), two);
        Method quorum = Method.tally(Rule.SUM, 5).withQuorum(2);
        Map<Proposal, InvalidMeetingException.Part> refused = Map.of(
                Proposal.of(DETAILS, List.of(), two), InvalidMeetingException.Part.SLOTS,
                Proposal.of(DETAILS, slots(2), List.of()), InvalidMeetingException.Part.PEOPLE,
                fine.withMethod(Method.tally(Rule.MIN, 5)), InvalidMeetingException.Part.PEOPLE,
                fine.withMethod(Method.mpros("sr-sb", Map.of())), InvalidMeetingException.Part.PEOPLE,
                fine.withMethod(quorum), InvalidMeetingException.Part.PEOPLE,
                fine.withMethod(quorum).openToAnyone(), InvalidMeetingException.Part.METHOD,
                fine.withMinAnswers(1), InvalidMeetingException.Part.MIN_ANSWERS,
                fine.withMinAnswers(4), InvalidMeetingException.Part.MIN_ANSWERS,
                fine.withDeadline(Instant.parse("2020-01-01T00:00:00Z")), InvalidMeetingException.Part.DEADLINE,
                Proposal.of(DETAILS, slots(500), many), InvalidMeetingException.Part.METHOD);

        refused.forEach((proposal, part) -> assertThatThrownBy(() -> meetings.create(proposal))
                .isInstanceOfSatisfying(
                        InvalidMeetingException.class,
                        e -> assertThat(e.part()).as(e.getMessage()).isEqualTo(part)));
        assertThat(meetings.list()).isEmpty();
        assertThat(meetings.check(Proposal.of(DETAILS, slots(2), many.subList(0, 15))))
                .isEmpty();
    }
}
