package org.parley.client.meeting.internal.state;

import java.util.Set;
import org.parley.api.BadInputException;
import org.parley.api.Protocols;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Rule;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.UserId;

/**
 * An answer on its way into the log. Only the log orders a person's replies, never a device's clock.
 *
 * @param key the key that its entry will have
 * @param guards for a guest, the keyholders whom they were shown
 * @param knew the keys of its author's entries that the device knew of, sent or not, when it was given
 */
public record PendingAnswer(String key, Answer answer, Set<UserId> guards, Set<String> knew) {
    /** Refuses, with a {@link BadInputException} that says why, if it must not follow that state. */
    public void check(AllowedActions allowed, Protocols protocols) {
        MeetingState state = allowed.state();
        allowed.require(MeetingAction.ANSWER);
        Seat seat = state.seatOf(allowed.user()).get();
        Texts.require(!isOvertakenIn(seat), "answer.outdated");
        Texts.require(answer.seen().equals(state.schedule().shownSlots()), "answer.stale");
        Texts.require(
                state.epoch().protocol().allowsTies() || answer.tiers().stream().allMatch(tier -> tier.size() == 1),
                "answer.ties",
                state.method().protocol());
        Texts.require(answer.ifNeedBe().isEmpty() || state.method().rule() == Rule.AVAILABILITY, "answer.if-need-be");
        Texts.require(Guests.accepted(state, seat, guards).equals(guards), "guest.keyholder");
        if (!seat.answer().isPresent()) {
            int counted = state.roster().size();
            try {
                ProposalChecks.size(
                        state.method(),
                        state.slots().size(),
                        Math.max(counted + 1, state.method().quorum().orElse(2)),
                        protocols);
            } catch (InvalidMeetingException e) {
                throw new BadInputException(Texts.get("answer.full", counted), e);
            }
        }
    }

    private boolean isOvertakenIn(Seat seat) {
        return seat.reply()
                .filter(reply -> seat.isHeldBy(reply.sender().id()) && !knew.contains(reply.key()))
                .isPresent();
    }
}
