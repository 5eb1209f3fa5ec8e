package org.parley.client.meeting.internal.state;

import java.util.Optional;
import java.util.OptionalInt;
import org.parley.tally.spi.TallyAction;
import org.parley.wire.spi.UserId;

/** The part of the reducer that takes in an objection to a tally's step, once it has been judged from the signed bodies. */
public final class Objections {
    private Objections() {}

    /** The link that an objection is to, if it has to be judged. */
    public static OptionalInt linkToJudge(MeetingState state, UserId objector, MeetingEvent.Objected objection) {
        boolean heard = state.phase() != Phase.CANCELLED
                && state.members().isPresent(objector)
                && !state.hasCaught(objector, Offence.Kind.FALSE_OBJECTION);
        return state.epoch()
                .chain()
                .filter(chain -> heard)
                .map(chain -> chain.indexOfStep(objection.step()))
                .orElse(OptionalInt.empty());
    }

    static MeetingState apply(MeetingState before, EventOrigin origin, MeetingEvent.ObjectionJudged verdict) {
        if (!verdict.badLink().isPresent()) {
            return before.with(new Offence(origin.sender(), Offence.Kind.FALSE_OBJECTION, origin.sequence()));
        }
        TallyChain chain = before.epoch().chain().get();
        int index = verdict.badLink().getAsInt();
        EventOrigin bad = chain.links().get(index).origin();
        TallyChain sound = chain.before(index);
        MeetingState state = before.with(new Offence(bad.sender(), Offence.Kind.BAD_STEP, bad.sequence()))
                .with(before.epoch().with(sound));
        // No honest finish follows a bad step, so whatever finishes are cut off have revealed nothing. Honest answers
        // may follow it.
        boolean builtOn = chain.links().stream()
                .skip(index + 1L)
                .anyMatch(link -> !link.isFinish() && !(link.action() instanceof TallyAction.CloseAnswers));
        MeetingState next = builtOn ? state.restartedAt(origin) : state;
        if (next.isRevealed()) {
            return next;
        }
        next = next.withSeat(
                bad.sender().email(), seat -> seat.standingBy(builtOn ? Optional.empty() : sound.standingKeyOf(seat)));
        return next.isFinishing() ? next.closed() : next;
    }
}
