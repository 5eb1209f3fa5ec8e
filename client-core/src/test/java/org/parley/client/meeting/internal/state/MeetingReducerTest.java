package org.parley.client.meeting.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.parley.api.BadInputException;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.pki.Person;

/** What must hold after every event of every history. */
class MeetingReducerTest {
    private static final int HISTORIES = Integer.getInteger("parley.histories", 200);
    private static final int EVENTS = 70;

    /** Checks each state of each history. The check says whether it had something to look at, which it must often have. */
    private static void inEveryState(Supplier<Predicate<RandomHistory>> checks) {
        int checked = 0;
        for (long seed = 0; seed < HISTORIES; seed++) {
            RandomHistory history = new RandomHistory(seed * 7919);
            Predicate<RandomHistory> check = checks.get();
            try {
                for (int i = 0; i < EVENTS && history.meeting.state.phase() != Phase.CANCELLED; i++) {
                    history.step();
                    assertThat(history.meeting.state.fault()).isEmpty();
                    checked += check.test(history) ? 1 : 0;
                }
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(
                        "History " + seed + " under "
                                + history.meeting.state.terms().method() + ": " + history.story,
                        e);
            }
        }
        assertThat(checked).isGreaterThan(HISTORIES / 30);
    }

    private static boolean hasResult(Epoch epoch) {
        return epoch.conclusion()
                .filter(last -> !(last.event() instanceof MeetingEvent.Declined))
                .isPresent();
    }

    @Test
    void theResultIsThatOfEachCountedPersonsLastAnswer() {
        inEveryState(() -> history -> {
            MeetingState state = history.meeting.state;
            if (hasResult(state.epoch())) {
                Map<Email, Answer> used = history.meeting.usedAnswers();
                assertThat(history.lastAnswer).containsAllEntriesOf(used);
                assertThat(used).hasSizeGreaterThanOrEqualTo(state.minAnswers());
                assertThat(state.roster()).map(Seat::email).containsExactlyInAnyOrderElementsOf(used.keySet());
                // Only by leaving, being dropped or losing their account does someone who has answered go uncounted.
                assertThat(history.lastAnswer.keySet())
                        .filteredOn(email -> !used.containsKey(email))
                        .allMatch(email -> state.seatOf(email).get().isDropped()
                                || state.seatOf(email).get().given().isEmpty());
            }
            return hasResult(state.epoch());
        });
    }

    @Test
    void thereIsNoSecondResultWithoutTheConsentOfAllWhoWereCounted() {
        inEveryState(() -> {
            Map<Long, Map<Email, Answer>> results = new HashMap<>();
            return history -> {
                Epoch epoch = history.meeting.state.epoch();
                boolean second = epoch.isRevealed() && !results.isEmpty() && !results.containsKey(epoch.number());
                if (second) {
                    results.values()
                            .forEach(earlier -> assertThat(history.agreed).containsAll(earlier.keySet()));
                }
                // With a quorum, one finish lets the other members work the result out among themselves.
                if (hasResult(epoch)
                        || (epoch.isRevealed() && epoch.method().quorum().isPresent())) {
                    results.put(epoch.number(), history.meeting.usedAnswers());
                }
                return second;
            };
        });
    }

    @Test
    void aClosingIsGivenUpOnlyWhileAMissingFinishKeepsItSealed() {
        inEveryState(() -> {
            AtomicReference<MeetingState> previous = new AtomicReference<>();
            return history -> {
                MeetingState now = history.meeting.state;
                MeetingState before = previous.getAndSet(now);
                boolean givenUp = before != null
                        && before.epoch().isRevealed()
                        && !before.epoch().isConcluded()
                        && before.epoch().number() != now.epoch().number();
                if (givenUp) {
                    assertThat(before.method().quorum()).isEmpty();
                    List<Person> needed = before.method().isTally()
                            ? before.epoch().keyholders()
                            : before.roster().stream()
                                    .map(seat -> seat.answer().get().origin().sender())
                                    .toList();
                    assertThat(needed)
                            .anyMatch(person ->
                                    !before.epoch().steps().finishers().contains(person.email())
                                            && !now.members().isPresent(person.id()));
                }
                return givenUp;
            };
        });
    }

    @Test
    void aGuestWhoseAnswerIsInIsNotWaitedForUntilTheNextEpoch() {
        inEveryState(() -> history -> {
            MeetingState state = history.meeting.state;
            List<Seat> guests = state.seatsWhere(
                    seat -> state.method().isTally() && seat.isGuest() && !state.isMissingFromEpoch(seat));
            boolean choosing = !state.members().claimants().isEmpty();
            guests.stream()
                    .filter(seat -> !choosing)
                    .forEach(seat -> assertThat(
                                    history.meeting.status().awaited().needed())
                            .doesNotContain(seat));
            return !guests.isEmpty();
        });
    }

    @Test
    void everyActionThatIsOfferedSucceeds() {
        inEveryState(() -> history -> {
            for (Person person : history.meeting.present()) {
                history.meeting
                        .allowed(person)
                        .all()
                        .forEach(action -> new RandomHistory(history).take(person, action));
            }
            return true;
        });
    }

    @Test
    void anActionThatIsRefusedChangesNothing() {
        inEveryState(() -> history -> {
            MeetingState state = history.meeting.state;
            Person organiser = state.members().organiser();
            for (Person person : history.meeting.present()) {
                AllowedActions allowed = history.meeting.allowed(person);
                EnumSet.complementOf(EnumSet.copyOf(allowed.all()))
                        .forEach(action -> assertThatThrownBy(() -> allowed.require(action))
                                .isInstanceOf(BadInputException.class));
                List<MeetingEvent.Act> forced =
                        new ArrayList<>(List.of(new MeetingEvent.Answered(Set.of()), new MeetingEvent.Declined()));
                if (!person.equals(organiser)) {
                    forced.addAll(List.of(
                            new MeetingEvent.Edited(SimulatedMeeting.DETAILS, List.of(SimulatedMeeting.slot(9))),
                            new MeetingEvent.Reminded(),
                            new MeetingEvent.Invited(List.of(new Invitee("x@example.org", Invitee.Need.BY_RULE))),
                            new MeetingEvent.LinkRevoked(),
                            new MeetingEvent.Cancelled(),
                            new MeetingEvent.ClaimChosen(person.id())));
                }
                if (!person.equals(organiser) && state.members().isPresent(organiser.id())) {
                    forced.addAll(List.of(
                            new MeetingEvent.Closed(),
                            new MeetingEvent.Extended(Optional.empty()),
                            new MeetingEvent.RerunOffered(true),
                            new MeetingEvent.Dropped(organiser.email())));
                }
                forced.stream()
                        .filter(act -> !allowed.permits(act.action())
                                && allowed.status().state() != Meeting.State.FAILED)
                        .forEach(act -> {
                            SimulatedMeeting copy = new SimulatedMeeting(history.meeting);
                            copy.post(person, act);
                            assertThat(copy.state).as("%s", act).isEqualTo(state);
                        });
            }
            return true;
        });
    }

    @Test
    void someoneWhoIsStillThereCanAlwaysEndIt() {
        inEveryState(() -> history -> {
            SimulatedMeeting meeting = history.meeting;
            boolean anyoneSeated = meeting.present().stream()
                    .anyMatch(person -> meeting.state
                            .seatOf(person.id())
                            .filter(seat -> !seat.isDropped())
                            .isPresent());
            if (meeting.status().isUnderWay() && anyoneSeated) {
                assertThat(meeting.present())
                        .anyMatch(person -> meeting.allowed(person)
                                .permits(
                                        meeting.status().state() == Meeting.State.TIED
                                                ? MeetingAction.PICK
                                                : MeetingAction.CANCEL));
            }
            return meeting.status().isUnderWay()
                    && !meeting.state
                            .members()
                            .isPresent(meeting.state.members().organiser().id());
        });
    }

    @Test
    void thoseWhoAreWaitedForSufficeToMoveItOn() {
        inEveryState(() -> history -> {
            RandomHistory future = new RandomHistory(history);
            SimulatedMeeting meeting = future.meeting;
            MeetingStatus status = meeting.status();
            List<Person> needed = status.awaited().needed().stream()
                    .map(seat -> seat.holder().get())
                    .toList();
            if (needed.isEmpty()
                    || !meeting.present().containsAll(needed)
                    || !meeting.state.members().claimants().isEmpty()
                    || status.awaited().needed().stream().anyMatch(meeting.state::hasLostItsAuthor)) {
                return false;
            }
            for (int round = 0; round < 4; round++) {
                for (Person person : needed) {
                    Seat seat = meeting.state.seatOf(person.id()).get();
                    if (meeting.status().state() == Meeting.State.NEEDS_CONSENT
                            && meeting.state.epoch().awaitsConsentOf(seat)) {
                        future.take(person, MeetingAction.AGREE);
                    } else if ((!seat.hasAnswered(meeting.state.slots()) || Guests.hasLostGuard(meeting.state, seat))
                            && seat.isActive()
                            && meeting.allowed(person).permits(MeetingAction.ANSWER)) {
                        future.take(person, MeetingAction.ANSWER);
                    }
                    meeting.visit(person);
                }
            }
            assertThat(meeting.status().state()).isNotEqualTo(status.state());
            return true;
        });
    }
}
