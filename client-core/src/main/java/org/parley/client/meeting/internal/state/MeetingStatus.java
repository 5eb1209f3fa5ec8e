package org.parley.client.meeting.internal.state;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Slot;
import org.parley.client.text.spi.Texts;
import org.parley.tally.spi.ProvenTally;
import org.parley.wire.spi.UserId;

/**
 * Where a meeting stands for one user: its state as the log has it, and what their device has worked out from it.
 *
 * @param winners the numbers of the result's winners, or that of the one which was picked
 * @param cancelledTime in a cancelled meeting, the slot that had been decided
 */
public record MeetingStatus(
        Meeting.State state,
        Awaited awaited,
        Optional<MeetingResult> result,
        List<Integer> winners,
        Optional<Slot> cancelledTime,
        Optional<String> problem) {
    /**
     * Puts the shared state and the device's findings together.
     *
     * @param result of the present epoch, if that is concluded and this device has been able to read it
     * @param fault why this device cannot go on, if the state does not say so itself
     * @param runAwaits whose steps this user's run waits for, if they are in one
     */
    public static MeetingStatus of(
            MeetingState state,
            UserId me,
            Optional<MeetingResult> result,
            Optional<String> fault,
            Optional<Set<UserId>> runAwaits) {
        if (state.phase() == Phase.CANCELLED) {
            return cancelled(state, result);
        } else if (result.isPresent()) {
            return concluded(state, result.get());
        } else if (state.fault().isPresent() || fault.isPresent()) {
            return failed(state.fault().orElseGet(fault::get));
        } else if (!state.members().isPresent(me)) {
            return new MeetingStatus(
                    Meeting.State.DROPPED,
                    Awaited.NOBODY,
                    Optional.empty(),
                    List.of(),
                    Optional.empty(),
                    Optional.of(Texts.get("state.dropped")));
        } else if (!state.epoch().isConcluded() && lacksQuorum(state)) {
            return failed(Texts.get("state.no-quorum"));
        } else if (isTooLargeForProofs(state)) {
            return failed(Texts.get(state.isBeforeClosing() ? "state.too-large.open" : "state.too-large"));
        } else if (state.isFinishing() && lacksConsentForGood(state)) {
            return failed(Texts.get("state.no-consent"));
        }
        Awaited awaited = Awaited.in(state);
        if (state.isBeforeClosing()) {
            return of(
                    state.phase() == Phase.OPEN && !state.everyoneHasReplied()
                            ? Meeting.State.OPEN
                            : Meeting.State.TOO_FEW,
                    awaited);
        }
        return of(
                state.epoch().lacksConsent() ? Meeting.State.NEEDS_CONSENT : Meeting.State.FINISHING,
                runAwaits.map(awaited::dueFrom).orElse(awaited));
    }

    /** Whether somebody still has to do something about it. */
    public boolean isUnderWay() {
        return switch (state) {
            case OPEN, TOO_FEW, FINISHING, NEEDS_CONSENT, TIED -> true;
            case DECIDED, NO_SLOT, FAILED, CANCELLED, DROPPED -> false;
        };
    }

    /** The numbers of all slots with the best score. */
    public List<Integer> tied() {
        return result.map(MeetingResult::winners).orElse(List.of());
    }

    /** Only a meeting of format 1, in which everyone holds a key, can have more answers than the proven tally takes. */
    private static boolean isTooLargeForProofs(MeetingState state) {
        Method method = state.method();
        if (!method.isTally()
                || method.keyholders() != Method.EVERYONE
                || state.epoch().isConcluded()) {
            return false;
        }
        int people = Math.max(state.roster().size(), method.quorum().orElse(2));
        try {
            ProvenTally.checkLimits(
                    TallyDecision.ruleOf(method),
                    TallyDecision.levelsOf(method),
                    state.slots().size(),
                    people,
                    people,
                    method.quorum());
            return false;
        } catch (BadInputException e) {
            return true;
        }
    }

    private static boolean lacksConsentForGood(MeetingState state) {
        EpochConsent consent = state.epoch().consent();
        return consent.needed().stream()
                .anyMatch(person -> !consent.given().containsKey(person)
                        && state.seatOf(person).map(Seat::isDropped).orElse(true));
    }

    /** A slot that a fallback has given up may still be in people's calendars. */
    private static MeetingStatus cancelled(MeetingState state, Optional<MeetingResult> result) {
        Stream<Slot> decided = result
                .map(found -> concluded(state, found).winners())
                .filter(winners -> winners.size() == 1)
                .orElse(List.of())
                .stream()
                .map(number -> state.slots().get(number - 1));
        Optional<Slot> time = Stream.concat(
                        decided,
                        state.epoch().chain().map(TallyChain::earlierWinners).orElse(List.of()).stream()
                                .flatMap(winners -> winners.stream()
                                        .filter(slot -> winners.size() == 1
                                                || state.epoch().pick().equals(Optional.of(slot)))))
                .findFirst();
        return new MeetingStatus(
                Meeting.State.CANCELLED, Awaited.NOBODY, Optional.empty(), List.of(), time, Optional.empty());
    }

    private static boolean lacksQuorum(MeetingState state) {
        return state.seatsWhere(seat -> state.holdsKey(seat) || state.epoch().hasFinished(seat))
                        .size()
                < state.method().quorum().orElse(0);
    }

    private static MeetingStatus concluded(MeetingState state, MeetingResult result) {
        if (result.failure().isPresent()) {
            return failed(result.failure().get());
        }
        int picked = state.epoch().pick().map(state.slots()::indexOf).orElse(-1) + 1;
        List<Integer> winners = result.winners().contains(picked) ? List.of(picked) : result.winners();
        return new MeetingStatus(
                winners.isEmpty()
                        ? Meeting.State.NO_SLOT
                        : winners.size() == 1 ? Meeting.State.DECIDED : Meeting.State.TIED,
                Awaited.NOBODY,
                Optional.of(result),
                winners,
                Optional.empty(),
                Optional.empty());
    }

    private static MeetingStatus of(Meeting.State state, Awaited awaited) {
        return new MeetingStatus(state, awaited, Optional.empty(), List.of(), Optional.empty(), Optional.empty());
    }

    private static MeetingStatus failed(String problem) {
        return new MeetingStatus(
                Meeting.State.FAILED,
                Awaited.NOBODY,
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Optional.of(problem));
    }
}
