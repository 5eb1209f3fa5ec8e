package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.api.Progress;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.client.text.internal.Texts;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.pki.Person;

/** A {@link Meeting} made of the minutes, which all members share, and what only this user knows. */
record Snapshot(String id, Minutes minutes, Standing standing, Mine mine, Map<UserId, Contact> people)
        implements Meeting {
    record Mine(
            UserId user,
            Optional<Seat> seat,
            Optional<Answer> answer,
            boolean unsent,
            Optional<String> notice,
            Optional<Progress> progress) {}

    @Override
    public Contact organiser() {
        return contactOf(minutes.log.owner());
    }

    @Override
    public boolean organising() {
        return minutes.log.owner().id().equals(mine.user());
    }

    @Override
    public Details details() {
        return minutes.details;
    }

    @Override
    public List<Slot> slots() {
        return minutes.slots;
    }

    @Override
    public Method method() {
        return minutes.method();
    }

    @Override
    public boolean openToAnyone() {
        return minutes.terms.open();
    }

    @Override
    public Optional<Instant> deadline() {
        return minutes.deadline;
    }

    @Override
    public int minAnswers() {
        return minutes.terms.minAnswers().getAsInt();
    }

    @Override
    public State state() {
        return standing.state();
    }

    @Override
    public List<Participant> participants() {
        return describe(minutes.seats().stream());
    }

    @Override
    public List<Participant> waitingFor() {
        return describe(standing.waitingFor().stream());
    }

    @Override
    public List<Participant> notCounted() {
        return describe(minutes.seats().stream()
                .filter(seat -> minutes.phase == Minutes.Phase.CLOSED
                        && !seat.answerKey().isPresent()));
    }

    @Override
    public OptionalInt score() {
        return standing.finding().map(Finding::score).orElse(OptionalInt.empty());
    }

    @Override
    public Optional<String> scoreMeaning() {
        int counted = minutes.roster().size();
        int best = switch (method().rule()) {
            case MIN -> method().levels();
            case SUM -> method().levels() * counted;
            case ATTENDANCE -> counted;
        };
        return score().isPresent()
                ? Optional.of(Texts.get("score." + Formats.word(method().rule()), score().getAsInt(), best))
                : Optional.empty();
    }

    @Override
    public List<Slot> winners() {
        return standing.finding().map(Finding::winners).orElse(List.of()).stream()
                .map(number -> minutes.slots.get(number - 1))
                .collect(toList());
    }

    @Override
    public Map<Slot, Map<String, Integer>> winnersRanks() {
        Map<Slot, Map<String, Integer>> ranks = new TreeMap<>();
        List<Seat> roster = minutes.roster();
        standing.finding()
                .ifPresent(finding -> finding.ranks().forEach((number, given) -> {
                    Map<String, Integer> byEmail = new LinkedHashMap<>();
                    IntStream.range(0, roster.size())
                            .forEach(i -> byEmail.put(roster.get(i).email.address(), given.get(i)));
                    ranks.put(minutes.slots.get(number - 1), byEmail);
                }));
        return ranks;
    }

    @Override
    public Optional<String> problem() {
        return standing.problem();
    }

    @Override
    public String reveals() {
        return Disclosure.of(minutes);
    }

    @Override
    public Task task() {
        if (organising() && state() == State.TIED) {
            return Task.PICK;
        }
        if (organising() && state() == State.TOO_FEW) {
            return Task.EXTEND_OR_CANCEL;
        }
        if (mine.unsent()) {
            return Task.CONNECT;
        }
        if (!isAwaited()) {
            return Task.NONE;
        }
        if (state() == State.NEEDS_CONSENT) {
            return Task.AGREE;
        }
        return mine.seat().get().hasAnswered(slots()) || !mayAnswer() ? Task.CONNECT : Task.ANSWER;
    }

    @Override
    public boolean mayAnswer() {
        return state() != State.FAILED && mine.seat().filter(minutes::mayAnswer).isPresent();
    }

    @Override
    public boolean mayRerun() {
        boolean worthwhile =
                state() == State.FAILED || (state() == State.NO_SLOT && method().rule() != Rule.ATTENDANCE);
        return worthwhile
                && minutes.epoch.conclusion != null
                && minutes.roster().stream().noneMatch(seat -> seat.dropped);
    }

    @Override
    public Optional<Answer> myAnswer() {
        return mine.answer();
    }

    @Override
    public boolean unsent() {
        return mine.unsent();
    }

    @Override
    public Optional<String> changeWarning() {
        Set<Seat> entered = minutes.epoch.entered.keySet();
        return mine.seat()
                .filter(seat -> mayAnswer() && entered.contains(seat))
                .map(seat -> Texts.get("answer.change"));
    }

    @Override
    public Optional<Instant> reminded() {
        return mine.seat().filter(seat -> isAwaited()).map(seat -> seat.reminded);
    }

    @Override
    public Optional<String> notice() {
        return mine.notice();
    }

    @Override
    public Optional<Progress> progress() {
        return mine.progress();
    }

    /** What listeners need not hear twice. */
    List<Object> fingerprint() {
        return List.of(
                minutes.log.history(), state(), task(), mine.answer(), mine.unsent(), mine.notice(), mine.progress());
    }

    private Contact contactOf(Person person) {
        return requireNonNull(people.get(person.id()));
    }

    private boolean isAwaited() {
        return mine.seat().filter(standing.waitingFor()::contains).isPresent();
    }

    private List<Participant> describe(Stream<Seat> seats) {
        return seats.map(seat -> new Participant(
                        seat.email.address(),
                        Optional.ofNullable(seat.person)
                                .map(person -> contactOf(person).name()),
                        seat.isRequired(method().rule()),
                        statusOf(seat),
                        seat.person != null && seat.person.confirmed()))
                .collect(toList());
    }

    private Participant.Status statusOf(Seat seat) {
        if (seat.hasAnswered(slots())) {
            return Participant.Status.ANSWERED;
        } else if (!seat.isActive()) {
            return seat.dropped ? Participant.Status.DROPPED : Participant.Status.DECLINED;
        }
        return seat.person == null ? Participant.Status.INVITED : Participant.Status.JOINED;
    }

    @Override
    public String toString() {
        return "Meeting[" + id + ", " + state() + "]";
    }
}
