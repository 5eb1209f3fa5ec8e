package org.parley.client.meeting.internal.state;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Slot;

/**
 * What a member remembers of a meeting's branch that a restore of the relay has lost.
 *
 * @param generation the relay's generation that the branch is from
 * @param shared how many entries both branches have
 * @param lostHead how far the member had read the lost one
 * @param revealed whether anyone had helped to decrypt there
 * @param answers for each seat, the key of the answer that stood, if one did
 */
public record LostBranchReport(
        long generation,
        long shared,
        long lostHead,
        Phase phase,
        boolean revealed,
        List<Slot> slots,
        Optional<Instant> deadline,
        Map<Invitee, Optional<String>> answers) {
    /** Of the state that a lost branch of {@code head} entries led to. */
    public static LostBranchReport of(MeetingState lost, long head, long generation, long shared) {
        Map<Invitee, Optional<String>> answers = new LinkedHashMap<>();
        lost.seatsWhere(seat -> !seat.isDropped() || seat.answer().isPresent())
                .forEach(seat -> answers.put(new Invitee(seat.email().address(), seat.need()), seat.answerKey()));
        return new LostBranchReport(
                generation,
                shared,
                head + lost.losses().skipped(),
                lost.phase(),
                lost.isRevealed(),
                lost.slots(),
                lost.schedule().deadline(),
                answers);
    }

    /** Whether nobody who knew as much has spoken yet. */
    public boolean isNewTo(MeetingState state) {
        return lostHead > state.losses().reported().getOrDefault(generation, 0L);
    }
}
