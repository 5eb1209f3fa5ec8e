package org.parley.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.parley.client.Client;
import org.parley.client.chat.ChatLine;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;

/**
 * Seeded meetings among some people, with their plain answers. In turn they have optional people, required ones, a quorum and
 * MPROS. In each someone changes their answer, and in the first two kinds all but two people are guests.
 */
final class RandomMeetings {
    private static final int SLOTS = 4;
    private static final int KEYHOLDERS = 2;

    private final List<Client> people;
    private final Random random;
    private final Map<String, List<List<Integer>>> rankings = new ConcurrentHashMap<>();

    RandomMeetings(List<Client> people, long seed) {
        this.people = people;
        this.random = new Random(seed);
    }

    Set<String> ids() {
        return rankings.keySet();
    }

    /** Makes and answers so many meetings, and waits until they have ended. All turns are left to agents on the same folders. */
    void hold(int count) {
        IntStream.range(0, count).forEach(number -> holdOne(number % 4));
        Client watcher = people.get(0);
        patiently()
                .atMost(Duration.ofMinutes(3L + count / 5))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> {
                    watcher.refresh();
                    return ids().stream()
                            .allMatch(id -> watcher.chats().history(id).stream()
                                                    .filter(ChatLine::sent)
                                                    .count()
                                            >= people.size()
                                    && !Set.of(Meeting.State.OPEN, Meeting.State.FINISHING)
                                            .contains(watcher.meetings().get(id).state()));
                });
    }

    void assertPlainAnswers(Client person) {
        patiently().untilAsserted(person::refresh);
        rankings.forEach((id, given) -> {
            IntUnaryOperator score = slot -> given.stream()
                    .mapToInt(ranking -> SLOTS - ranking.indexOf(slot))
                    .sum();
            int best = IntStream.rangeClosed(1, SLOTS).map(score).max().orElseThrow();
            Meeting meeting = patiently()
                    .until(() -> InMeetings.seenBy(person, id), seen -> seen.state() != Meeting.State.FINISHING);
            InMeetings.assertResult(
                    meeting,
                    best,
                    IntStream.rangeClosed(1, SLOTS)
                            .filter(slot -> score.applyAsInt(slot) == best)
                            .boxed()
                            .toArray(Integer[]::new));
            if (meeting.method().keyholders() == KEYHOLDERS) {
                assertThat(meeting.keyholders()).hasSize(KEYHOLDERS);
            }
            assertThat(person.chats().history(id))
                    .map(ChatLine::text)
                    .hasSize(people.size())
                    .doesNotHaveDuplicates();
        });
    }

    private void holdOne(int kind) {
        List<Client> order = new ArrayList<>(people);
        Collections.shuffle(order, random);
        Method tally = Method.tally(Rule.SUM, SLOTS);
        Proposal proposal = (kind == 0 ? InMeetings.allOptional(order, SLOTS) : InMeetings.among(order, SLOTS))
                .withMethod(
                        kind < 2
                                ? tally.withKeyholders(KEYHOLDERS)
                                : kind == 2 ? tally.withQuorum(3) : Method.mpros("sr-sb", Map.of()));
        String id = patiently().until(() -> InMeetings.create(order, proposal), Objects::nonNull);
        List<List<Integer>> given = new ArrayList<>();
        for (Client person : order) {
            if (given.size() == order.size() - 1) {
                int changer = random.nextInt(given.size());
                given.set(changer, answer(order.get(changer), id, false));
            }
            given.add(answer(person, id, kind < 2 && given.size() >= KEYHOLDERS));
            person.chats().send(id, InMeetings.emailOf(person));
        }
        rankings.put(id, given);
    }

    /** Waits until the answer is sent, since a change that comes after the closing rightly does not count. */
    private List<Integer> answer(Client person, String id, boolean asGuest) {
        List<Integer> ranking =
                new ArrayList<>(IntStream.rangeClosed(1, SLOTS).boxed().toList());
        Collections.shuffle(ranking, random);
        Answer answer = Answer.parse(
                InMeetings.slots(SLOTS), ranking.stream().map(String::valueOf).collect(joining(" ")));
        Meeting seen = patiently()
                .until(
                        () -> InMeetings.seenBy(person, id),
                        now -> !asGuest || now.keyChoice().isPresent());
        if (asGuest) {
            person.meetings()
                    .answerAsGuest(id, answer, seen.keyChoice().orElseThrow().keyholders());
        } else {
            person.meetings().answer(id, answer);
        }
        patiently().until(() -> !InMeetings.seenBy(person, id).unsent());
        return ranking;
    }

    private static ConditionFactory patiently() {
        return ReplicatedTest.patiently().pollInSameThread().pollDelay(Duration.ZERO);
    }
}
