package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.client.Client;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.SeatClaim;
import org.parley.keyserver.spi.KeyserverAdmin;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.rpc.KeyserverRequest;

/** Accounts end, come back with new keys, or are made under someone else's address. */
class MeetingAccountsTest extends InMeetings {
    private Client readmit(String name) {
        try (KeyserverAdmin admin = KeyserverAdmin.open(world.folder.resolve("servers/keyserver"), world.clock)) {
            String link = admin.readmit(new Email(World.email(name))).text();
            return world.track(Client.register(world.settings(name + "-new"), link, name, World.email(name)));
        }
    }

    private Client joinAs(String device, String name, String link) {
        return world.track(Client.register(world.settings(device), link, name, World.email(name)));
    }

    private String withNewcomer(List<Client> people, String name) {
        List<Invitee> invitees = new ArrayList<>(among(people, 2).invitees());
        invitees.add(new Invitee(World.email(name), Invitee.Need.BY_RULE));
        return create(people, Proposal.of(DETAILS, slots(2), invitees));
    }

    @Test
    void aReadmittedOrganiserGetsSeatAndRoleBackForAllToSee() {
        List<Client> people = people(4);
        String id = create(people, among(people.subList(0, 3), 2));
        answerAll(people, id, "2", "1 2");
        Client again = readmit("p1");

        again.meetings().join(people.get(1).meetings().invitation(id).link());
        again.meetings()
                .invite(
                        id,
                        List.of(
                                new Invitee("p4@example.org", Invitee.Need.BY_RULE),
                                new Invitee("p5@example.org", Invitee.Need.BY_RULE)));
        assertThat(Client.preview(
                                world.settings("p5"),
                                again.meetings().invitation(id).link())
                        .organiser())
                .isEqualTo(again.account().me());
        Client newcomer = joinAs("p5", "p5", again.meetings().invitation(id).link());
        again.meetings().drop(id, "p3@example.org");
        answerAll(List.of(again, people.get(3), newcomer), id, "1", "1", "1");

        Meeting meeting = settle(List.of(people.get(1), again, people.get(3), newcomer), id);
        assertResult(meeting, 20, 1);
        assertThat(emails(meeting.withNewAccount())).containsExactly("p1@example.org");
        assertThat(seenBy(people.get(2), id).state()).isEqualTo(Meeting.State.DROPPED);
    }

    @Test
    void withoutItsOrganiserAMeetingGoesOnOrIsCancelledByAnyMember() {
        List<Client> people = people(4);
        String goesOn = create(people, among(people, 2));
        String ends = create(people, among(people, 2));
        answerAll(people, goesOn, "2", "1=2", "1=2", "1=2");
        assertThatThrownBy(() -> people.get(1).meetings().cancel(ends)).hasMessageContaining("Only the organiser");
        readmit("p1");

        assertThat(people.get(1).meetings().cancel(ends).state()).isEqualTo(Meeting.State.CANCELLED);
        assertThatThrownBy(() -> people.get(1).meetings().drop(goesOn, "p3@example.org"))
                .hasMessageContaining("has ended");
        people.get(1).meetings().drop(goesOn, "p1@example.org");
        assertThat(settle(people.subList(1, 4), goesOn).task()).isEqualTo(Meeting.Task.PICK);
        assertResult(people.get(2).meetings().pick(goesOn, slots(2).get(0)), 15, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tally", "quorum", "sr-sb"})
    void aReadmittedMemberIsLetInByTheOrganisersAppAndAnswersAnew(String method) {
        List<Client> people = people(3);
        String id = create(
                people,
                among(people, 2)
                        .withMethod(
                                switch (method) {
                                    case "tally" -> Method.tally(Rule.SUM, 2);
                                    case "quorum" -> Method.tally(Rule.SUM, 2).withQuorum(3);
                                    default -> Method.mpros(method, Map.of());
                                }));
        answerAll(people, id, "1 2", "2");
        Client again = readmit("p2");
        world.restartServers();

        people.get(0).sync();
        assertThat(seenBy(again, id).task()).isEqualTo(Meeting.Task.ANSWER);
        answerAll(List.of(again, people.get(2)), id, "1", "1 2");

        assertResult(settle(List.of(people.get(0), again, people.get(2)), id), 6, 1);
    }

    @Test
    void aMemberWhoLosesTheirDeviceAfterClosingAnswersAnewAndAllAgreeToThatSecondResult() {
        List<Client> people = people(3);
        String id = create(people, among(people, 2));
        String link = people.get(0).meetings().invitation(id).link();
        answerAll(people, id, "1 2", "1 2", "1 2");
        Client again = readmit("p2");

        assertThat(again.meetings().join(link).task()).isEqualTo(Meeting.Task.ANSWER);
        answer(again, id, "2");

        List<Client> present = List.of(people.get(0), again, people.get(2));
        assertThat(settle(present, id).state()).isEqualTo(Meeting.State.NEEDS_CONSENT);
        present.forEach(client -> client.meetings().agree(id));
        assertResult(settle(present, id), 13, 2);
    }

    @ParameterizedTest(name = "the keyserver knows the guests: {0}")
    @ValueSource(booleans = {true, false})
    void anAddressThatWasNotInvitedLeavesNoAccountAndCanBeCorrected(boolean limited) {
        List<Client> people = people(2);
        String id = withNewcomer(people, "cleo");
        Link link = Link.parse(people.get(0).meetings().invitation(id).link());
        if (!limited) {
            Bytes token = world.track(sessionIn(world.folder.resolve("p1"), world.clock))
                    .keyserver()
                    .call(new KeyserverRequest.IssueToken())
                    .secret();
            link = new Link(link.keyserver(), link.relays(), link.authority(), token, link.ticket());
        }
        Path home = world.folder.resolve("cleo");

        assertThat(Cli.in(home, "meeting", "join", link.text(), "--name", "Cleo", "--email", "celo@example.org")
                        .refused())
                .contains("only those who were invited");

        assertThat(Cli.run(Map.of(), "admin", "list", "--data", world.folder.resolve("servers"))
                        .ok()
                        .out())
                .contains("p1@")
                .doesNotContain("celo");
        Cli.in(home, "meeting", "join", link.text(), "--name", "Cleo", "--email", "cleo@example.org")
                .ok();
        assertThat(seenBy(world.open("cleo"), id).task()).isEqualTo(Meeting.Task.ANSWER);
    }

    @ParameterizedTest(name = "the later one is real: {0}")
    @ValueSource(booleans = {true, false})
    void theOrganiserChoosesBetweenTwoClaimsToAnAddress(boolean later) {
        List<Client> people = people(2);
        String id = withNewcomer(people, "cleo");
        String link = people.get(0).meetings().invitation(id).link();
        Client first = joinAs("first", "cleo", link);
        answer(first, id, "2");
        Client second = joinAs("second", "cleo", link);
        answerAll(people, id, "1=2", "1=2");
        assertThat(seenBy(people.get(0), id).task()).isEqualTo(Meeting.Task.CHOOSE);
        assertThatThrownBy(() -> answer(second, id, "1")).hasMessageContaining("organiser has chosen");
        Client real = later ? second : first;
        String code = seenBy(real, id).claims().stream()
                .filter(SeatClaim::mine)
                .findFirst()
                .orElseThrow()
                .code();
        assertThat(Cli.in(world.folder.resolve(later ? "second" : "first"), "meeting", "show", id)
                        .ok()
                        .out())
                .contains("your code: " + code);

        Cli.in(world.folder.resolve("p1"), "meeting", "choose", id, code).ok();
        if (later) {
            answer(second, id, "1");
        }

        assertResult(settle(List.of(people.get(0), people.get(1), real), id), 15, later ? 1 : 2);
        assertThat(seenBy(later ? first : second, id).state()).isEqualTo(Meeting.State.DROPPED);
        String next = withNewcomer(people, "cleo");
        first.refresh();
        assertThat(first.meetings().list().stream()
                        .anyMatch(meeting -> meeting.id().equals(next)))
                .isEqualTo(!later);
    }

    @Test
    void neitherTheDeadlineNorAnImpostorsLeavingShutsTheInviteeOut() {
        List<Client> people = people(3);
        String id = withNewcomer(people, "cleo");
        people.get(0).meetings().extend(id, Optional.of(world.clock.instant().plusSeconds(3600)));
        String link = people.get(0).meetings().invitation(id).link();
        Client impostor = joinAs("first", "cleo", link);
        answer(impostor, id, "2");
        Client cleo = joinAs("second", "cleo", link);
        answerAll(people, id, "1=2", "1=2", "1=2");
        world.clock.advance(Duration.ofHours(2));
        assertThat(settle(people, id).state()).isEqualTo(Meeting.State.OPEN);
        people.get(0).meetings().extend(id, Optional.empty());

        impostor.deleteAccount();
        answer(cleo, id, "1");

        assertResult(settle(List.of(people.get(0), people.get(1), people.get(2), cleo), id), 20, 1);
    }

    @Test
    void theOrganiserCanPutOutAnAccountUnderTheirOwnAddress() {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        String own = people.get(1)
                .meetings()
                .create(Proposal.of(DETAILS, slots(1), List.of()).openToAnyone())
                .id();
        Client twin =
                joinAs("twin", "p1", people.get(1).meetings().invitation(own).link());
        twin.meetings().join(people.get(0).meetings().invitation(id).link());
        List<SeatClaim> claims = seenBy(people.get(0), id).claims();

        assertThatThrownBy(
                        () -> people.get(0).meetings().choose(id, claims.get(1).code()))
                .hasMessageContaining("your own address");
        people.get(0).meetings().choose(id, claims.get(0).code());

        assertThat(seenBy(twin, id).state()).isEqualTo(Meeting.State.DROPPED);
    }

    @Test
    void someoneWhoDeletedTheirAccountAndJoinsAnewPostsNothingFurther() {
        List<Client> people = people(3);
        String id = create(people, among(people, 2));
        String link = people.get(0).meetings().invitation(id).link();
        people.get(1).deleteAccount();
        Client again = joinAs("again", "p2", link);
        int entries = RelayStore.entries(world, id).size();

        again.sync();

        assertThat(RelayStore.entries(world, id)).hasSize(entries);
    }

    @Test
    void anyMemberCancelsWhenTooFewAccountsAreLeftForTheQuorum() {
        List<Client> people = people(3);
        String id = create(
                people, among(people, 2).withMethod(Method.tally(Rule.SUM, 2).withQuorum(3)));
        answer(people.get(2), id, "1");
        readmit("p3");
        world.restartServers();

        assertThat(people.get(1).meetings().cancel(id).state()).isEqualTo(Meeting.State.CANCELLED);
    }

    @Test
    void aLinkDoesNotLetAnyoneClaimItsOrganisersAddress() {
        List<Client> people = people(2);
        String link = people.get(0)
                .meetings()
                .invitation(create(people, among(people, 2)))
                .link();

        assertThatThrownBy(() -> joinAs("eve", "p1", link)).hasMessageContaining("registered already");
    }
}
