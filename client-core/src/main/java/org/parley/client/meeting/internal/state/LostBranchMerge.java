package org.parley.client.meeting.internal.state;

import java.util.Map;
import java.util.Optional;
import org.parley.client.meeting.Invitee;
import org.parley.client.text.spi.Texts;

/**
 * The part of the reducer that takes in a {@link LostBranchReport}. It starts a new epoch, in which the answers that were lost
 * are awaited, and each comes back under its old key.
 *
 * <p>If the lost branch had closed, exactly its answers count. So a result that it may have revealed comes out again, and not a
 * second one whose difference would give someone's answer away.
 */
final class LostBranchMerge {
    private LostBranchMerge() {}

    static MeetingState apply(MeetingState before, LostBranchReport report, EventOrigin origin) {
        MeetingState state = before.with(before.losses().after(report));
        if (state.epoch().hasHadResult() || (state.isRevealed() && !report.revealed())) {
            return state;
        }
        boolean closed = report.phase() == Phase.CLOSED;
        MeetingSchedule schedule = state.schedule();
        if (closed || schedule.changedAt() <= report.shared()) {
            boolean extended =
                    state.phase() == Phase.TOO_FEW && !report.deadline().equals(schedule.deadline());
            state = state.with(schedule.withSlots(report.slots(), schedule.changedAt())
                            .withDeadline(report.deadline(), schedule.changedAt()))
                    .with(extended ? Phase.OPEN : state.phase());
        }
        if (closed) {
            state = state.withEachSeat(seat -> seat.standingBy(Optional.empty()));
        }
        for (Map.Entry<Invitee, Optional<String>> answer : report.answers().entrySet()) {
            Seat fresh = Seat.of(answer.getKey());
            Seat seat = state.seatOf(fresh.email()).orElse(fresh);
            Optional<String> key = answer.getValue();
            if (seat.isDropped() && report.revealed() && key.isPresent()) {
                return state.stoppedBy(Texts.get("restored.unrepeatable"));
            }
            // While the meeting is open, what someone has said since the fork is newer.
            boolean newer = seat.reply()
                    .filter(reply -> reply.sequence() > report.shared())
                    .isPresent();
            state = state.with(
                    !seat.isDropped() && (closed || (key.isPresent() && !newer)) ? seat.standingBy(key) : seat);
        }
        state = state.restartedAt(origin)
                .with(report.revealed() ? state.losses().nowRevealed() : state.losses());
        if (report.phase() == Phase.CANCELLED) {
            return state.with(Phase.CANCELLED);
        }
        return closed || state.phase() != Phase.OPEN ? state.closed() : state;
    }
}
