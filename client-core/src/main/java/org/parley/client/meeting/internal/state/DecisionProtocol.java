package org.parley.client.meeting.internal.state;

import java.util.List;
import java.util.Optional;
import org.parley.api.Protocols;
import org.parley.client.meeting.Method;

/** How a meeting's answers become its result: the protocol's limits, its steps, whom it needs and what it reveals. */
public sealed interface DecisionProtocol permits TallyDecision, MprosDecision {
    /** What a seat's app can do by itself. */
    enum NextStep {
        /** Put the seat's answer into the tally. */
        ENTER("answer"),
        /** Help to decrypt the tally. */
        FINISH("finish"),
        /** Play the epoch's run as far as it goes. */
        PLAY("step");

        private final String name;

        NextStep(String name) {
            this.name = name;
        }

        public String keyIn(Epoch epoch) {
            return epoch.job() + "/" + name;
        }
    }

    static DecisionProtocol of(Method method) {
        return method.isTally() ? new TallyDecision() : new MprosDecision();
    }

    /** The first part of its steps' keys. */
    String name();

    /** Refuses, with a {@link BadInputException}, terms that it cannot serve or that would cost too much. */
    void checkLimits(Method method, int slots, int people, Protocols protocols);

    /** Refuses, with an {@link InvalidMeetingException}, if nobody can be optional under this method. */
    void checkOptionalPeople(Method method);

    boolean allowsTies();

    /** Whether the order of an answer's slots counts. */
    boolean isRanked(Method method);

    /** What it gives away beyond what the meeting's rule does, in sentences. */
    List<String> reveals(Method method);

    /** Whether the epoch can work with the seat's answer as it is. */
    boolean hasAnswerOf(MeetingState state, Seat seat);

    /** Whether taking the seat's answer out needs a new epoch. */
    boolean hasUsedAnswerOf(MeetingState state, Seat seat);

    /** Whether the epoch cannot end without this counted seat. */
    boolean stillNeeds(Epoch epoch, Seat seat);

    /** Those who are asked to help decrypt, now or once all answers are in. */
    List<Seat> yetToFinish(MeetingState state);

    Optional<NextStep> nextStep(MeetingState state, Seat seat);

    /** The state after a step of the present epoch. */
    MeetingState afterStep(MeetingState state, Seat seat, EventOrigin origin);

    /** Whether this event from this seat is a report that settles the epoch. */
    boolean mayReport(MeetingState state, Seat seat, MeetingEvent event);
}
