package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.parley.api.Progress;
import org.parley.client.account.Contact;
import org.parley.client.account.spi.TypedValues;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.KeyChoice;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.SeatClaim;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.internal.state.AllowedActions;
import org.parley.client.meeting.internal.state.Disclosure;
import org.parley.client.meeting.internal.state.Guests;
import org.parley.client.meeting.internal.state.MeetingResult;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.Phase;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/** A {@link Meeting} made of the state that all members share, and what only this device knows. */
record MeetingSnapshot(String id, AllowedActions allowed, OnDevice onDevice, Map<UserId, Contact> people)
        implements Meeting {
    record OnDevice(Optional<Answer> answer, boolean unsent, Optional<String> notice, Optional<Progress> progress) {}

    @Override
    public Contact organiser() {
        return contactOf(shared().members().organiser());
    }

    @Override
    public boolean organising() {
        return shared().members().isOrganiser(allowed.user());
    }

    @Override
    public Details details() {
        return shared().schedule().details();
    }

    @Override
    public List<Slot> slots() {
        return shared().schedule().shownSlots();
    }

    @Override
    public Method method() {
        return shared().method();
    }

    @Override
    public boolean allowsTies() {
        return shared().epoch().protocol().allowsTies();
    }

    @Override
    public boolean isRanked() {
        return shared().epoch().protocol().isRanked(method());
    }

    @Override
    public boolean openToAnyone() {
        return shared().terms().open();
    }

    @Override
    public Optional<Instant> deadline() {
        return shared().schedule().deadline();
    }

    @Override
    public int minAnswers() {
        return shared().minAnswers();
    }

    @Override
    public State state() {
        return allowed.status().state();
    }

    @Override
    public List<Participant> participants() {
        return describe(shared().seats().values());
    }

    @Override
    public List<Participant> waitingFor() {
        return describe(allowed.status().awaited().needed());
    }

    @Override
    public List<Participant> dueNow() {
        return describe(allowed.status().awaited().due());
    }

    @Override
    public List<Participant> notCounted() {
        return describe(shared().seatsWhere(seat ->
                shared().phase() == Phase.CLOSED && !seat.answerKey().isPresent()));
    }

    @Override
    public List<Participant> withNewAccount() {
        Map<Email, UserId> first = new HashMap<>();
        shared().members()
                .arrivals()
                .values()
                .forEach(arrival -> first.putIfAbsent(
                        arrival.person().email(), arrival.person().id()));
        return describe(shared().seatsWhere(seat -> seat.holder()
                .filter(holder -> !holder.id().equals(first.get(seat.email())))
                .isPresent()));
    }

    @Override
    public List<SeatClaim> claims() {
        return shared().members().contenders().stream()
                .map(person -> new SeatClaim(
                        contactOf(person),
                        Claims.codeOf(person),
                        shared().seatOf(person.id()).isPresent(),
                        person.id().equals(allowed.user())))
                .collect(toList());
    }

    @Override
    public OptionalInt score() {
        return allowed.status().result().map(MeetingResult::score).orElse(OptionalInt.empty());
    }

    @Override
    public Optional<String> scoreMeaning() {
        int counted = shared().roster().size();
        int best = switch (method().rule()) {
            case MIN -> method().levels();
            case SUM -> method().levels() * counted;
            case ATTENDANCE, AVAILABILITY -> counted;
        };
        String key = "score." + MeetingFormats.word(method().rule()) + (yeses().isPresent() ? ".yeses" : "");
        return score().isPresent()
                ? Optional.of(Texts.get(key, score().getAsInt(), best, yeses().orElse(0)))
                : Optional.empty();
    }

    @Override
    public OptionalInt yeses() {
        return allowed.status().result().map(MeetingResult::yeses).orElse(OptionalInt.empty());
    }

    @Override
    public List<Slot> tied() {
        List<Integer> tied = allowed.status().tied();
        return tied.size() < 2
                ? List.of()
                : tied.stream().map(this::slotNumbered).collect(toList());
    }

    @Override
    public int fallbacksLeft() {
        return method().fallbacks() - shared().epoch().fallbacksUsed();
    }

    @Override
    public Optional<Slot> cancelledTime() {
        return allowed.status().cancelledTime().map(shared().schedule()::shown);
    }

    @Override
    public List<Slot> winners() {
        return allowed.status().winners().stream().map(this::slotNumbered).collect(toList());
    }

    @Override
    public Map<Slot, Map<String, Integer>> winnersRanks() {
        Map<Slot, Map<String, Integer>> ranks = new TreeMap<>();
        List<Seat> roster = shared().roster();
        allowed.status()
                .result()
                .ifPresent(result -> result.ranks().forEach((number, given) -> {
                    Map<String, Integer> byEmail = new LinkedHashMap<>();
                    IntStream.range(0, roster.size())
                            .forEach(i -> byEmail.put(roster.get(i).email().address(), given.get(i)));
                    ranks.put(slotNumbered(number), byEmail);
                }));
        return ranks;
    }

    @Override
    public Optional<String> problem() {
        return allowed.status().problem();
    }

    @Override
    public String reveals() {
        return Disclosure.of(shared());
    }

    @Override
    public Set<MeetingAction> actions() {
        return allowed.all();
    }

    @Override
    public List<Participant> droppable() {
        return shared().fault().isPresent() ? List.of() : describe(allowed.droppable());
    }

    @Override
    public List<Participant> barred() {
        return describe(shared().seatsWhere(shared()::isBarred));
    }

    @Override
    public Task task() {
        if (state() == State.TIED && allowed.permits(MeetingAction.PICK)) {
            return Task.PICK;
        } else if (allowed.status().isUnderWay() && allowed.permits(MeetingAction.CHOOSE)) {
            return Task.CHOOSE;
        } else if (allowed.status().awaited().needed().stream()
                .anyMatch(seat -> shared().isBarred(seat) && allowed.droppable().contains(seat))) {
            return Task.DROP;
        } else if (state() == State.TOO_FEW && allowed.permits(MeetingAction.CANCEL)) {
            return Task.EXTEND_OR_CANCEL;
        } else if (unsent()) {
            return Task.CONNECT;
        } else if (!dueSeat().isPresent() || shared().isBarred(dueSeat().get())) {
            return Task.NONE;
        } else if (state() == State.NEEDS_CONSENT) {
            return Task.AGREE;
        }
        Seat seat = dueSeat().get();
        boolean asked = Guests.hasLostGuard(shared(), seat) || (seat.isActive() && !seat.hasAnswered(shared().slots()));
        return asked && mayAnswer() ? Task.ANSWER : Task.CONNECT;
    }

    @Override
    public boolean mayAnswer() {
        return allowed.permits(MeetingAction.ANSWER);
    }

    @Override
    public boolean mayRerun() {
        return allowed.permits(MeetingAction.RERUN);
    }

    @Override
    public boolean rerunPossible() {
        return allowed.isRerunPossible();
    }

    @Override
    public Optional<Answer> myAnswer() {
        return onDevice.answer();
    }

    @Override
    public boolean unsent() {
        return onDevice.unsent();
    }

    @Override
    public Optional<String> changeWarning() {
        return sentences().beforeChange();
    }

    @Override
    public Optional<String> dropWarning(String email) {
        return sentences().beforeDrop(TypedValues.email(email));
    }

    @Override
    public Optional<String> editWarning(Details details, List<Slot> slots) {
        return sentences().beforeEdit(details, slots);
    }

    @Override
    public Optional<String> nextWarning() {
        return sentences().beforeNext();
    }

    @Override
    public Optional<String> waitingSentence() {
        return sentences().waiting();
    }

    @Override
    public List<Contact> keyholders() {
        return shared().epoch().keyholders().stream().map(this::contactOf).collect(toList());
    }

    @Override
    public Optional<KeyChoice> keyChoice() {
        return sentences().keyChoice();
    }

    @Override
    public Optional<String> myPart() {
        return sentences().myPart();
    }

    @Override
    public List<String> warnings() {
        return sentences().offences();
    }

    @Override
    public Optional<Instant> reminded() {
        return dueSeat().flatMap(Seat::reminded);
    }

    @Override
    public Optional<String> notice() {
        return onDevice.notice();
    }

    @Override
    public Optional<Progress> progress() {
        return onDevice.progress();
    }

    private MeetingSentences sentences() {
        return new MeetingSentences(allowed, this::contactOf);
    }

    private MeetingState shared() {
        return allowed.state();
    }

    private Slot slotNumbered(int number) {
        return shared().schedule().shown(shared().slots().get(number - 1));
    }

    private Contact contactOf(Person person) {
        return requireNonNull(people.get(person.id()));
    }

    private Optional<Seat> dueSeat() {
        return allowed.status().awaited().due().stream()
                .filter(seat -> seat.isHeldBy(allowed.user()))
                .findFirst();
    }

    private List<Participant> describe(Collection<Seat> seats) {
        return seats.stream()
                .map(seat -> new Participant(
                        seat.email().address(),
                        seat.holder().map(person -> contactOf(person).name()),
                        seat.isRequired(method().rule()),
                        statusOf(seat),
                        seat.holder().filter(Person::confirmed).isPresent()))
                .collect(toList());
    }

    private Participant.Status statusOf(Seat seat) {
        if (shared().isVacant(seat)) {
            return Participant.Status.ACCOUNT_ENDED;
        } else if (seat.hasAnswered(shared().slots())) {
            return Participant.Status.ANSWERED;
        } else if (!seat.isActive()) {
            return seat.isDropped() ? Participant.Status.DROPPED : Participant.Status.DECLINED;
        }
        return seat.holder().isPresent() ? Participant.Status.JOINED : Participant.Status.INVITED;
    }

    @Override
    public String toString() {
        return "Meeting[" + id + ", " + state() + "]";
    }
}
