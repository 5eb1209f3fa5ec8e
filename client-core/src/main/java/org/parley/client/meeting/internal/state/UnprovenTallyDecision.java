package org.parley.client.meeting.internal.state;

import java.util.Optional;
import org.parley.client.account.internal.Contacts;
import org.parley.client.meeting.internal.state.DecisionProtocol.NextStep;
import org.parley.client.text.spi.Texts;

/** Reads the tallies of format 1, whose steps have no proofs. No such step is taken: an unfinished one moves to a new epoch. */
final class UnprovenTallyDecision extends TallyDecision {
    @Override
    public boolean isBehind(MeetingState state, Seat seat) {
        return seat.answerKey().isPresent() && !state.epoch().hasEntered(seat);
    }

    @Override
    public boolean hasUsedAnswerOf(MeetingState state, Seat seat) {
        return state.epoch().hasEntered(seat);
    }

    @Override
    public boolean cannotDecryptWithout(Epoch epoch, Seat seat) {
        return !epoch.method().quorum().isPresent();
    }

    @Override
    public boolean holdsKey(MeetingState state, Seat seat) {
        return state.method().quorum().isPresent()
                ? holdsShare(state, seat)
                : seat.ownAnswer().isPresent();
    }

    @Override
    boolean hasToFinish(MeetingState state, Seat seat) {
        return seat.answerKey().isPresent();
    }

    @Override
    public Optional<NextStep> nextStep(MeetingState state, Seat seat) {
        return Optional.of(NextStep.UPGRADE)
                .filter(step ->
                        state.phase() != Phase.CANCELLED && !state.epoch().isConcluded() && !seat.isDropped());
    }

    @Override
    public MeetingState afterStep(MeetingState state, Seat seat, EventOrigin origin) {
        Epoch epoch = state.epoch();
        if (!origin.sawAllBefore()) {
            return storedOutOfTurn(state, origin);
        } else if (isToEnter(state, seat) && origin.key().equals(epoch.job() + "/answer")) {
            return state.with(epoch.enteredBy(seat));
        } else if (!mayFinish(state, seat) || !origin.key().equals(epoch.job() + "/finish")) {
            // Skipping it would let its sender and the others go on from different states.
            return state.stoppedBy(Texts.get("step.not-theirs", Contacts.of(origin.sender()), origin.sequence()));
        }
        Epoch next = epoch.finishedBy(seat);
        boolean last = next.steps().finishers().size()
                == epoch.method().quorum().orElse(epoch.steps().entered().size());
        return state.with(last ? next.concludedBy(origin, new MeetingEvent.ProtocolStep()) : next);
    }

    @Override
    public boolean mayReport(MeetingState state, Seat seat, MeetingEvent event) {
        return event instanceof MeetingEvent.FailureReported
                && (state.isFinishing() ? holdsKey(state, seat) : state.isBeforeClosing() && isToEnter(state, seat));
    }

    private static boolean isToEnter(MeetingState state, Seat seat) {
        return mayEnter(state, seat) && !state.epoch().hasEntered(seat);
    }
}
