package org.parley.client.meeting.internal.state;

import java.util.List;
import java.util.Optional;
import org.parley.api.Protocols;
import org.parley.client.meeting.Method;

/** How a meeting's answers become its result: the protocol's limits, its steps, whom it needs and what it reveals. */
public sealed interface DecisionProtocol permits TallyDecision, MprosDecision {
    /** What a seat's app can do by itself. */
    enum NextStep {
        /** Move a tally of format 1 to an epoch with proofs. */
        UPGRADE,
        /** Say which key the server has dealt to a quorum. */
        ANNOUNCE_KEY,
        /** Put the seat's answer into the tally. */
        ENTER,
        /** Replace the seat's answer in the tally. */
        CHANGE,
        /** Take the seat's answer out of the tally. */
        WITHDRAW,
        /** Help to decrypt the tally. */
        FINISH,
        /** Play the epoch's run as far as it goes. */
        PLAY
    }

    static DecisionProtocol of(Method method) {
        return method.isTally() ? new ProvenTallyDecision() : new MprosDecision(false);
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

    /** Whether the epoch cannot go on before the seat's app has brought it up to date with their answer, or their lack of one. */
    boolean isBehind(MeetingState state, Seat seat);

    /** Whether going on without the seat needs a new epoch. */
    boolean hasUsedAnswerOf(MeetingState state, Seat seat);

    /** Whether a change of mind by the seat's holder needs a new epoch. */
    default boolean restartsForChangeBy(MeetingState state, Seat seat) {
        return hasUsedAnswerOf(state, seat);
    }

    /** Whether the result stays unreadable for as long as this seat does not help. */
    boolean cannotDecryptWithout(Epoch epoch, Seat seat);

    /** Whether the seat's account can help to decrypt. */
    boolean holdsKey(MeetingState state, Seat seat);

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
