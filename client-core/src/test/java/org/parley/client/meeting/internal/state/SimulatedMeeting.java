package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.parley.api.Protocols;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/**
 * A meeting without servers or cryptography: it posts the events that honest clients would, and stands in for the protocol by
 * adding up the answers that were put into an epoch.
 */
final class SimulatedMeeting {
    static final Protocols PROTOCOLS = Protocols.installed(SimulatedMeeting.class.getClassLoader());
    static final Details DETAILS = new Details("Planning", "", "", ZoneId.of("UTC"), Duration.ofHours(1));
    static final Instant NOW = Instant.parse("2090-01-01T00:00:00Z");

    MeetingState state;
    private long head;
    private final Map<String, Answer> notes = new HashMap<>();
    private final Map<UserId, Set<String>> keys = new HashMap<>();

    /** For each epoch, the answers that have gone into it. */
    private final Map<Long, Map<Email, Answer>> used = new HashMap<>();

    SimulatedMeeting(List<Person> people, UnaryOperator<Proposal> terms) {
        Proposal proposal = terms.apply(Proposal.of(
                DETAILS,
                List.of(slot(2), slot(4), slot(6)),
                people.stream()
                        .skip(1)
                        .map(person -> new Invitee(person.email().address(), Invitee.Need.BY_RULE))
                        .toList()));
        state = MeetingReducer.open(
                ProposalChecks.complete(proposal, people.get(0).email(), NOW, PROTOCOLS),
                true,
                origin(people.get(0), "open", people, List.of()));
    }

    SimulatedMeeting(SimulatedMeeting other) {
        state = other.state;
        head = other.head;
        notes.putAll(other.notes);
        other.keys.forEach((user, known) -> keys.put(user, new HashSet<>(known)));
        other.used.forEach((epoch, answers) -> used.put(epoch, new HashMap<>(answers)));
    }

    /** {@code account} tells apart the accounts under one address. */
    static Person person(String name, int account) {
        Bytes id = Bytes.utf8(name + account).sha256();
        return new Person(
                new UserId(id.slice(0, UserId.LENGTH)), new Email(name + "@example.org"), name, id, id, false);
    }

    static Slot slot(int day) {
        return Slot.at(NOW.plus(Duration.ofDays(30L + day)), DETAILS.duration());
    }

    List<Person> present() {
        return state.members().present().stream().map(state.members()::person).toList();
    }

    AllowedActions allowed(Person person) {
        return new AllowedActions(
                state, MeetingStatus.of(state, person.id(), result(), Optional.empty(), Optional.empty()), person.id());
    }

    MeetingStatus status() {
        return allowed(present().get(0)).status();
    }

    Map<Email, Answer> usedAnswers() {
        return used.getOrDefault(state.epoch().number(), Map.of());
    }

    void post(Person sender, MeetingEvent event) {
        post(sender, event, List.of(), List.of());
    }

    void post(Person sender, MeetingEvent event, List<Person> added, List<UserId> removed) {
        state = MeetingReducer.reduce(state, origin(sender, "act/" + (head + 1), added, removed), event);
    }

    void join(Person person) {
        post(person, new MeetingEvent.MembersChanged(), List.of(person), List.of());
        if (Seating.mayClaim(state, person)) {
            post(person, new MeetingEvent.SeatClaimed());
        }
    }

    /** An answer as a device that has read the log up to now would keep it. */
    PendingAnswer give(Person person, String ranking) {
        return give(person, ranking, false);
    }

    /** They are a guest if they can be, and want to or are one already. */
    PendingAnswer give(Person person, String ranking, boolean guest) {
        List<Slot> slots = state.schedule().shownSlots();
        Optional<Seat> seat = state.seatOf(person.id());
        Set<UserId> guards =
                seat.filter(held -> guest && Guests.mayChoose(state, held)).isPresent()
                        ? state.epoch().keyholders().stream().map(Person::id).collect(toSet())
                        : seat.map(held -> Guests.guardsKept(state, held)).orElse(Set.of());
        Answer answer = seat.filter(held -> AllowedActions.isAnswerFixed(state, held))
                .flatMap(Seat::ownAnswer)
                .map(given -> new Answer(
                        slots,
                        notes
                                .get(given.origin().key())
                                .without(given.slots().stream()
                                        .filter(slot -> !state.slots().contains(slot))
                                        .toList())
                                .tiers()
                                .stream()
                                .map(tier -> tier.stream()
                                        .map(state.schedule()::shown)
                                        .toList())
                                .toList()))
                .orElseGet(() -> ranking.isEmpty() ? Answer.none(slots) : Answer.parse(slots, ranking));
        return new PendingAnswer("", answer, guards, Set.copyOf(keys.getOrDefault(person.id(), Set.of())));
    }

    void send(Person person, PendingAnswer pending) {
        pending.check(allowed(person), PROTOCOLS);
        Seat seat = state.seatOf(person.id()).get();
        boolean same = AllowedActions.isAnswerFixed(state, seat)
                || seat.ownAnswer()
                        .filter(given -> notes.get(given.origin().key()).equals(pending.answer()))
                        .isPresent();
        notes.put("act/" + (head + 1), pending.answer());
        post(
                person,
                same
                        ? new MeetingEvent.AnswerConfirmed(pending.guards())
                        : new MeetingEvent.Answered(pending.guards()));
    }

    void change(Person organiser, Details details, List<Slot> slots, List<Person> invited) {
        List<Invitee> invitees = invited.stream()
                .map(person -> new Invitee(person.email().address(), Invitee.Need.BY_RULE))
                .toList();
        post(
                organiser,
                new MeetingChange(details, slots, invitees).toEvent(allowed(organiser), NOW, PROTOCOLS),
                invited,
                List.of());
    }

    /** Takes all the steps that this person's app can. */
    void visit(Person person) {
        while (takeStep(person)) {
            assertThat(state.fault()).isEmpty();
        }
    }

    boolean takeStep(Person person) {
        Optional<Seat> seat = state.seatOf(person.id());
        DecisionProtocol.NextStep step = seat.flatMap(state::nextStep).orElse(null);
        Epoch epoch = state.epoch();
        if (step == DecisionProtocol.NextStep.PLAY && epoch.hasFinished(seat.get())) {
            boolean done = state.roster().stream().allMatch(epoch::hasFinished);
            if (done) {
                post(person, new MeetingEvent.ResultReported(new Fields()));
            }
            return done;
        } else if (step == null) {
            return false;
        } else if (step == DecisionProtocol.NextStep.ANNOUNCE_KEY) {
            post(person, new MeetingEvent.KeyAnnounced(Bytes.EMPTY, Bytes.EMPTY));
            return true;
        }
        Map<Email, Answer> answers = used.computeIfAbsent(epoch.number(), number -> new HashMap<>());
        if (step == DecisionProtocol.NextStep.WITHDRAW) {
            answers.remove(person.email());
        } else if (step != DecisionProtocol.NextStep.FINISH) {
            answers.put(person.email(), notes.get(seat.get().answerKey().get()));
            assertThat(epoch.keyholders().stream().map(Person::id))
                    .containsAll(epoch.method().isTally() ? seat.get().guards() : Set.of());
        }
        Optional<Bytes> layer = Optional.of(Bytes.EMPTY.sha256())
                .filter(hash ->
                        step == DecisionProtocol.NextStep.ENTER && ProvenTallyDecision.addsLayer(state, seat.get()));
        state = MeetingReducer.reduce(
                state,
                origin(person, ProvenTallyDecision.keyOf(epoch, step, layer), List.of(), List.of()),
                new MeetingEvent.ProtocolStep());
        assertThat(state.hasCaught(person.id(), Offence.Kind.STEP_OUT_OF_TURN)).isFalse();
        return true;
    }

    private Optional<MeetingResult> result() {
        if (!state.epoch().isConcluded()) {
            return Optional.empty();
        }
        List<Integer> scores = state.slots().stream()
                .map(slot -> {
                    if (state.epoch().chain().get().givenUp().contains(slot)) {
                        return 0;
                    }
                    List<Integer> ranks = usedAnswers().values().stream()
                            .map(answer -> answer.ranks(5)
                                    .get(answer.seen().stream()
                                            .map(Slot::start)
                                            .toList()
                                            .indexOf(slot.start())))
                            .toList();
                    return state.method().rule() == Rule.ATTENDANCE
                            ? (int) ranks.stream().filter(rank -> rank > 0).count()
                            : ranks.contains(0)
                                    ? 0
                                    : ranks.stream().mapToInt(rank -> rank).sum();
                })
                .toList();
        int best = Collections.max(scores);
        return Optional.of(new MeetingResult(
                OptionalInt.of(best),
                OptionalInt.empty(),
                IntStream.rangeClosed(1, scores.size())
                        .filter(slot -> best > 0 && scores.get(slot - 1) == best)
                        .boxed()
                        .toList(),
                Map.of(),
                Optional.empty()));
    }

    private EventOrigin origin(Person sender, String key, List<Person> added, List<UserId> removed) {
        keys.computeIfAbsent(sender.id(), id -> new HashSet<>()).add(key);
        return new EventOrigin(++head, key, NOW.plusSeconds(head), sender, true, added, removed);
    }
}
