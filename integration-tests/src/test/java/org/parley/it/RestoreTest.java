package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.client.Client;
import org.parley.client.account.internal.Session;
import org.parley.client.account.spi.Offline;
import org.parley.client.chat.ChatLine;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.log.Entry;

/** Both servers are restored from a backup that is older than what some clients have seen. */
class RestoreTest extends InMeetings {
    private static final List<String> RANKINGS = List.of("1 2 3", "2 1 3", "2 3 1", "3 2 1");

    private List<String> lines(Client client, String chat) {
        client.sync();
        return client.chats().history(chat).stream()
                .filter(ChatLine::sent)
                .map(ChatLine::text)
                .toList();
    }

    private static Proposal by(String protocol, Proposal proposal) {
        return proposal.withMethod(new Method(protocol, Rule.SUM, 3, OptionalInt.empty(), Map.of()));
    }

    @Test
    void whatWasLostIsPutBackAsItWasEvenWholeMeetingsAndAccounts() throws IOException {
        Path backup = world.backUp();
        List<Client> people = people(3);
        String id = create(people, among(people, 40));
        answerAll(people, id, "1 2", "2 1");
        people.get(2).refresh();
        List<Entry> before = RelayStore.entries(world, id);
        assertThat(before).anyMatch(entry -> entry.header().message().size() > Limits.ATTACHMENT_BYTES);

        world.restoreServers(backup);
        people.get(2).refresh();

        assertThat(RelayStore.entries(world, id)).isEqualTo(before);
        // The third has only the headers of the others' turns, and waits for their content.
        assertThatThrownBy(() -> answer(people.get(2), id, "2")).hasMessageContaining("will put back");
        assertThat(people.get(2).meetings().get(id).state()).isEqualTo(Meeting.State.FINISHING);
        assertResult(settle(people, id), 14, 2);
        assertThat(people.get(0).friends().add(emailOf(people.get(1))).status()).isEqualTo(Friend.Status.ASKED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tally", "sr-sb"})
    void whereHistoriesHavePartedLostAnswersAndLinesComeBackByThemselves(String protocol) throws IOException {
        List<Client> people = people(4);
        String id = create(people, by(protocol, among(people, 3)));
        people.forEach(Client::sync);
        Path backup = world.backUp();
        answerAll(people, id, "3 2 1", "2 1 3", "2 3 1");
        answer(people.get(0), id, "1 2 3");
        people.get(1).chats().send(id, "lost line");

        world.restoreServers(backup);
        answer(people.get(3), id, "3 2 1");
        people.get(1).sync();

        assertThat(emails(seenBy(people.get(3), id).waitingFor()))
                .contains(emailOf(people.get(0)), emailOf(people.get(2)));
        assertResult(settle(people, id), 10, 2);
        assertThat(lines(people.get(3), id)).containsExactly("lost line");
    }

    @Test
    void aResultThatWasRevealedComesOutAgainAndNoSecondOne() throws IOException {
        List<Client> people = people(4);
        String id = create(people, among(people, 3));
        people.forEach(Client::sync);
        Path backup = world.backUp();
        List<Client> counted = people.subList(0, 3);
        answerAll(people, id, "1 2 3", "2 1 3", "2 3 1");
        people.get(0).meetings().close(id);
        assertResult(settle(counted, id), 14, 2);

        world.restoreServers(backup);
        // Counting this answer now would show what it is, by the difference.
        answer(people.get(3), id, "3");
        people.get(0).sync();

        assertThatThrownBy(() -> people.get(0).meetings().drop(id, emailOf(people.get(1))))
                .isInstanceOf(BadInputException.class);
        Client cachelessPhone = world.restore(people.get(1), "phone");
        assertThat(seenBy(cachelessPhone, id).mayAnswer()).isFalse();
        Meeting again = settle(people, id);
        assertResult(again, 14, 2);
        assertThat(emails(again.notCounted())).containsExactly(emailOf(people.get(3)));
    }

    @Test
    void aResultOfTheRelaysBranchStandsAndWhoeverWasLeftOutIsTold() throws IOException {
        List<Client> people = people(4);
        String id = create(people, among(people, 3));
        answerAll(people, id, "1 2 3", "2 1 3", "2 3 1");
        people.forEach(Client::sync);
        Path backup = world.backUp();
        world.servers.stopKeyserver();
        people.get(3).meetings().answer(id, Answer.parse(slots(3), "3"));

        world.restoreServers(backup);
        people.get(0).meetings().close(id);
        settle(people.subList(0, 3), id);

        assertResult(settle(people, id), 14, 2);
        assertThat(people.get(3).meetings().get(id).notice().orElseThrow()).contains("went on without it");
    }

    @Test
    void someoneWhoseJoiningWasLostJoinsAgainAndALostChangeOfSlotsHolds() throws IOException {
        List<Client> people = people(3);
        String id = create(people, among(people.subList(0, 2), 2));
        people.get(0).meetings().invite(id, List.of(new Invitee("late@example.org", Invitee.Need.BY_RULE)));
        people.get(1).sync();
        Path backup = world.backUp();
        Client late = world.track(Client.register(
                world.settings("late"), people.get(0).meetings().invitation(id).link(), "late", "late@example.org"));
        people.get(0).meetings().edit(id, DETAILS, slots(3));
        people.get(0).meetings().invite(id, List.of(new Invitee(emailOf(people.get(2)), Invitee.Need.BY_RULE)));
        answer(late, id, "3 1");
        answer(people.get(2), id, "3 1");

        world.restoreServers(backup);
        answer(people.get(1), id, "1");
        late.sync();

        assertThat(seenBy(people.get(2), id).problem().orElseThrow()).contains("from before you joined");
        assertThat(seenBy(people.get(1), id).slots()).hasSize(3);
        answerAll(people, id, "3 1", "3 1");
        assertResult(settle(List.of(people.get(0), people.get(1), people.get(2), late), id), 20, 3);
    }

    @Test
    void nobodyWritesUnderAKeyThatSomeoneRemovedStillHolds() throws IOException {
        List<Client> people = people(4);
        Client owner = people.get(0);
        String id = owner.chats()
                .startGroup("Rowers", people.stream().map(InMeetings::emailOf).toList())
                .id();
        people.forEach(Client::sync);
        Path backup = world.backUp();
        owner.chats().remove(id, emailOf(people.get(3)));
        people.get(1).sync();

        world.restoreServers(backup);
        people.get(2).chats().send(id, "unaware");

        assertThat(people.get(1).chats().send(id, "secret")).isFalse();
        owner.sync();
        people.get(1).sync();
        assertThat(lines(owner, id)).containsExactly("unaware", "secret");
        assertThat(lines(people.get(3), id)).containsExactly("unaware");
    }

    @Test
    void someoneWhoWasDroppedDoesNotReadTheReport() throws IOException {
        List<Client> people = people(4);
        String id = create(people, among(people, 2));
        people.forEach(Client::sync);
        Path backup = world.backUp();
        people.get(0).meetings().drop(id, emailOf(people.get(3)));
        people.get(0).meetings().edit(id, DETAILS, slots(3));

        world.restoreServers(backup);
        answer(people.get(1), id, "1");
        people.get(0).sync();

        assertThat(seenBy(people.get(3), id).slots()).hasSize(2);
        answerAll(people, id, "3", "3", "3");
        assertResult(settle(people.subList(0, 3), id), 15, 3);
    }

    @Test
    void aRelayCannotGoBackToAnEarlierGeneration() throws IOException {
        List<Client> people = people(2);
        String id =
                people.get(0).chats().startGroup("Rowers", World.emails("p2")).id();
        world.restoreServers(world.backUp());
        people.get(0).sync();

        RelayStore.execute(world, "UPDATE meta SET value = 1 WHERE name = 'generation'");
        world.restartServers();

        assertThat(unchecked("p1", id).fault().orElseThrow()).hasMessageContaining("mark-restored");
    }

    @Test
    void anAccountThatTheKeyserverHasForgottenIsRevokedByItsId() throws IOException {
        Path backup = world.backUp();
        Client younger = world.register("p1");
        Session session = world.track(sessionIn(world.folder.resolve("p1"), world.clock));
        world.restoreServers(backup);

        Cli.run(
                        Map.of(),
                        "admin",
                        "revoke",
                        "--data",
                        world.folder.resolve("servers"),
                        session.person().id())
                .ok();
        world.restartServers();

        assertThatThrownBy(younger::sync).hasMessageContaining("revoked");
    }

    @Test
    void aRunWhoseHistoryHasPartedFailsAndSaysWhy() throws IOException {
        List<Client> people = people(3);
        String id = people.get(0)
                .runs()
                .start("mr-sb", World.emails("p2", "p3"), OptionalInt.empty(), Map.of(), Input.of("a", "b"))
                .id();
        people.forEach(Client::sync);
        Path backup = world.backUp();
        people.get(1).runs().join(id, Input.of("b", "a"));

        world.restoreServers(backup);
        people.get(2).runs().join(id, Input.of("a"));

        assertThat(World.syncInTurn(id, people))
                .allSatisfy(run -> assertThat(run.problem().orElseThrow()).contains("restored from a backup"));
    }

    /** Visits in a seeded order, with a backup after some and its restore after some more; twice over. */
    @ParameterizedTest
    @CsvSource({"1,tally", "2,tally", "3,tally", "4,tally", "5,tally", "6,tally", "7,sr-sb", "8,sr-sb"})
    void wheneverTheBackupWasMadeTheMeetingEndsRight(long seed, String protocol) throws IOException {
        Random random = new Random(seed);
        List<Client> people = people(4);
        String id = create(people, by(protocol, among(people, 3)));
        Set<Integer> answered = new HashSet<>();
        List<String> said = new ArrayList<>();
        IntConsumer visit = who -> Offline.tolerating(() -> {
            Client client = people.get(who);
            client.refresh();
            said.add("line " + said.size());
            client.chats().send(id, said.get(said.size() - 1));
            if (answered.add(who)) {
                client.meetings().answer(id, Answer.parse(slots(3), RANKINGS.get(who)));
            }
            client.sync();
        });
        for (int round = 0; round < 2; round++) {
            random.ints(random.nextInt(4), 0, 4).forEach(visit);
            Path backup = world.backUp();
            int absent = random.nextInt(4);
            random.ints(1 + random.nextInt(5), 0, 4)
                    .filter(who -> who != absent)
                    .forEach(visit);
            world.restoreServers(backup);
            visit.accept(absent);
        }
        IntStream.range(0, 8).map(i -> i % 4).forEach(visit);

        assertResult(settle(people, id), 10, 2);
        assertThat(lines(people.get(0), id)).containsExactlyInAnyOrderElementsOf(said);
    }

    @Test
    void anInvitationThatIsSharedAgainRegistersPeopleAlthoughTheKeyserverHadForgottenItsLink() throws IOException {
        Client ada = world.register("ada");
        Path backup = world.backUp();
        String id = ada.meetings()
                .create(Proposal.of(DETAILS, slots(2), List.of()).openToAnyone())
                .id();

        world.restoreServers(backup);
        ada.sync();
        String link = ada.meetings().invitation(id).link();

        assertThat(ada.meetings().invitation(id).link()).isEqualTo(link);
        assertThat(world.track(Client.register(world.settings("ben"), link, "Ben", World.email("ben")))
                        .meetings()
                        .list())
                .hasSize(1);
    }
}
