package org.parley.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.parley.client.Client;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;

class MeetingResultsTest extends InMeetings {
    /** Ranks by person and slot, of which about half the slots suit everyone. */
    private static int[][] randomRanks(long seed, int people, int slots) {
        Random random = new Random(seed);
        int[][] ranks = new int[people][slots];
        for (int[] row : ranks) {
            Arrays.setAll(row, slot -> random.nextDouble() < Math.pow(0.5, 1.0 / people) ? 1 + random.nextInt(5) : 0);
            // Tiers are dense, so each level is used.
            IntStream.range(0, 5).forEach(level -> row[(level + row[slots - 1]) % 5] = level + 1);
        }
        return ranks;
    }

    private static String ranking(int[] ranks) {
        return Stream.of(5, 4, 3, 2, 1)
                .map(level -> IntStream.range(0, ranks.length)
                        .filter(slot -> ranks[slot] == level)
                        .mapToObj(slot -> "" + (slot + 1))
                        .collect(joining("=")))
                .collect(joining(" "));
    }

    private static void assertPlainAnswer(Meeting meeting, int[][] ranks, Rule rule) {
        int[] scores = IntStream.range(0, ranks[0].length)
                .map(slot -> {
                    int[] given = Stream.of(ranks).mapToInt(row -> row[slot]).toArray();
                    int lowest = IntStream.of(given).min().orElseThrow();
                    return switch (rule) {
                        case MIN -> lowest;
                        case SUM -> lowest == 0 ? 0 : IntStream.of(given).sum();
                        case ATTENDANCE, AVAILABILITY ->
                            (int) IntStream.of(given).filter(rank -> rank > 0).count();
                    };
                })
                .toArray();
        int best = IntStream.of(scores).max().orElseThrow();
        assertResult(
                meeting,
                best,
                IntStream.range(0, scores.length)
                        .filter(slot -> scores[slot] == best)
                        .mapToObj(slot -> slot + 1)
                        .toArray(Integer[]::new));
    }

    @ParameterizedTest
    @EnumSource(names = {"MIN", "SUM", "ATTENDANCE"})
    void tenPeopleWhoAreNeverOnlineTogetherNeedTwoVisitsEach(Rule rule) {
        List<Client> people = people(10);
        String id = create(people, among(people, 18).withMethod(Method.tally(rule, 5)));
        people.forEach(Client::close);
        int[][] ranks = randomRanks(rule.name().length(), 10, 18);

        for (int i = 0; i < 10; i++) {
            try (Client client = world.open("p" + (i + 1))) {
                answer(client, id, ranking(ranks[i]));
            }
        }
        for (int i : new int[] {4, 9, 1, 7, 2, 6, 3, 8, 5}) {
            try (Client client = world.open("p" + i)) {
                client.sync();
            }
        }

        assertPlainAnswer(seenBy(world.open("p10"), id), ranks, rule);
    }

    @Test
    void twentyPeopleWhoAnswerAtOnceGetThePlainAnswer() {
        List<Client> people = people(20);
        String id = create(people, among(people, 8));
        int[][] ranks = randomRanks(20, 20, 8);
        people.forEach(Client::refresh);
        people.forEach(client -> client.stayOnline(trouble -> {}));

        ExecutorService threads = Executors.newFixedThreadPool(20);
        CompletableFuture.allOf(IntStream.range(0, 20)
                        .mapToObj(i -> CompletableFuture.runAsync(
                                () -> people.get(i).meetings().answer(id, Answer.parse(slots(8), ranking(ranks[i]))),
                                threads))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        threads.shutdown();

        await().atMost(Duration.ofMinutes(3))
                .until(() -> people.stream()
                        .allMatch(client -> client.meetings().get(id).score().isPresent()));
        people.forEach(client -> assertPlainAnswer(client.meetings().get(id), ranks, Rule.SUM));
    }

    @Test
    void aQuorumFinishesWhileTheRestStayAway() {
        List<Client> people = people(5);
        String id = create(
                people, among(people, 3).withMethod(Method.tally(Rule.SUM, 5).withQuorum(2)));
        assertThat(seenBy(people.get(1), id).reveals()).contains("Any 2 members", "server makes the key");
        answerAll(people, id, "1 2", "2 1", "2 3 1", "1=2", "2 1");
        assertThat(seenBy(people.get(0), id).state()).isEqualTo(Meeting.State.FINISHING);

        people.get(2).sync();

        assertResult(seenBy(people.get(0), id), 24, 2);
        assertThat(finishEntries(id)).isEqualTo(2);
    }

    @Test
    void anOptionalPersonRulesNothingOutAndARequiredOneDoesUnderAnyRule() {
        List<Client> people = people(3);
        List<Invitee> thirdOptional = List.of(
                new Invitee("p2@example.org", Invitee.Need.BY_RULE),
                new Invitee("p3@example.org", Invitee.Need.OPTIONAL));
        List<Invitee> thirdRequired =
                List.of(thirdOptional.get(0), new Invitee("p3@example.org", Invitee.Need.REQUIRED));
        String sum = create(people, Proposal.of(DETAILS, slots(2), thirdOptional));
        String heads = create(
                people, Proposal.of(DETAILS, slots(2), thirdRequired).withMethod(Method.tally(Rule.ATTENDANCE, 5)));

        answerAll(people, sum, "1", "1", "2");
        answerAll(people, heads, "1", "1", "2");

        assertResult(settle(people, sum), 10, 1);
        assertResult(settle(people, heads), 1, 2);
    }

    @ParameterizedTest
    @CsvSource({"mr-sb,elgamal,2", "sr-sb,elgamal,7", "mr-rb,paillier,2", "sr-rb,elgamal,7"})
    void anMprosMeetingIsDecidedAmongThoseWhoAnsweredAndTheSecretarySeesIt(
            String protocol, String cryptosystem, int score) {
        List<Client> people = people(5);
        String id = create(
                people,
                among(people, 3)
                        .notAttending()
                        .withMethod(Method.mpros(protocol, Map.of("cryptosystem", cryptosystem))));
        assertThatThrownBy(() -> answer(people.get(1), id, "1=2")).hasMessageContaining("allows no ties");
        answerAll(people.subList(1, 4), id, "1 2", "2 3 1", "3 2 1");
        people.get(0).meetings().close(id);

        Meeting meeting = settle(people, id);

        assertResult(meeting, score, 2);
        assertThat(meeting.reveals().contains("The server makes the key")).isEqualTo(cryptosystem.equals("paillier"));
        assertThat(emails(meeting.notCounted())).containsExactly("p5@example.org");
        assertThat(meeting.winnersRanks().values())
                .containsExactlyElementsOf(
                        protocol.endsWith("sb")
                                ? List.of()
                                : List.of(Map.of("p2@example.org", 2, "p3@example.org", 3, "p4@example.org", 2)));
    }

    @Test
    void theOrganiserSettlesATieAndTheTimeCanBeExported() {
        List<Client> people = people(2);
        String id = create(people, among(people, 3));
        answerAll(people, id, "1=3 2", "3=1");
        assertResult(settle(people, id), 10, 1, 3);
        Meetings organiser = people.get(0).meetings();

        assertThatThrownBy(() -> organiser.export(id)).hasMessageContaining("tied");
        assertThatThrownBy(() -> organiser.pick(id, slots(3).get(1))).hasMessageContaining("tied slots: 1, 3");
        assertThatThrownBy(() -> people.get(1).meetings().pick(id, slots(3).get(0)))
                .hasMessageContaining("Only the organiser");
        organiser.pick(id, slots(3).get(2));

        assertResult(settle(people, id), 10, 3);
        assertThat(people.get(1).meetings().export(id))
                .contains("DTSTART:20910303T090000Z", "SUMMARY:Quarterly zymurgy");
    }

    @Test
    void anAnswerDownloadsTheTwoStatesOfTheStepBeforeItAndNoEarlierOne() throws IOException {
        List<Client> people = people(6);
        String id = create(people, among(people, 40));
        answerAll(people.subList(0, 4), id, "1", "1", "1", "1");
        assertThat(RelayStore.entries(world, id).stream()
                        .filter(entry -> !entry.header().message().isAttached()))
                .hasSize(4);

        answer(people.get(4), id, "1");

        // Those two, and its own.
        try (Stream<Path> chunks = Files.list(world.folder.resolve("p5/vault/cache/channels/" + id + "/chunks"))) {
            assertThat(chunks.count()).isEqualTo(3);
        }
    }

    @Test
    void aSecondDeviceFinishesWhatTheFirstAnswered() {
        List<Client> people = people(2);
        String id = create(people, among(people, 2));
        answerAll(people, id, "2 1", "2");
        Client phone = world.restore(people.get(0), "phone");

        phone.sync();

        assertResult(phone.meetings().get(id), 10, 2);
        assertThat(phone.meetings().get(id).myAnswer()).contains(Answer.parse(slots(2), "2 1"));
    }
}
