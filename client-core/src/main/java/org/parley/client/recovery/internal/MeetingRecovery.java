package org.parley.client.recovery.internal;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.parley.client.account.internal.Session;
import org.parley.client.chat.internal.RelayChats;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.internal.FinishedClosings;
import org.parley.client.meeting.internal.MeetingLog;
import org.parley.client.meeting.internal.MeetingNotices;
import org.parley.client.meeting.internal.state.GivenAnswer;
import org.parley.client.meeting.internal.state.LostBranchReport;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;

/** Turns the lost branch of a meeting into events: a report of what it held, this user's answer, and their other acts. */
final class MeetingRecovery {
    /** Closing is in the report, steps belong to an epoch that is over, and consent is asked for anew. */
    private static final Set<MeetingAction> NOT_REPEATED = EnumSet.of(
            MeetingAction.ANSWER, MeetingAction.AGREE, MeetingAction.REMIND, MeetingAction.CLOSE, MeetingAction.RERUN);

    private MeetingRecovery() {}

    static void mend(Fork fork, Session session) {
        MeetingLog current = new MeetingLog(fork.current(), session);
        MeetingLog lost = new MeetingLog(fork.lost(), session);
        new FinishedClosings(lost, session.vault()).keepThoseInLog();
        // Dropping someone has to wait for the report, which they must not read.
        fork.shutOutAgain(current.entryFor(new MeetingEvent.LinkRevoked()));
        if (!fork.lostPosts().stream().allMatch(RelayChats::isLine)) {
            MeetingState before = lost.state();
            LostBranchReport report =
                    LostBranchReport.of(before, fork.lost().log().head(), fork.generation(), fork.shared());
            current.appendIf(
                    current.entryFor(new MeetingEvent.BranchLost(report)),
                    now -> !now.fault().isPresent() && report.isNewTo(now));
            before.seatOf(session.person().id())
                    .flatMap(Seat::ownAnswer)
                    .filter(given -> given.origin().sequence() > fork.shared())
                    .ifPresent(given ->
                            repeatAnswer(current, given, fork.lost().note(lost.entryAt(given.origin())), session));
        }
        fork.repeat(post -> RelayChats.isLine(post) || isRepeated(lost.eventIn(post)));
    }

    /** Leaves a notice if the meeting has gone on without it. */
    private static void repeatAnswer(MeetingLog log, GivenAnswer lost, Bytes note, Session session) {
        UserId me = session.person().id();
        String key = lost.origin().key();
        log.appendIf(
                log.entryFor(new MeetingEvent.AnswerRepeated(lost.slots(), lost.guards()), key, note),
                state -> state.members().isPresent(me));
        MeetingState state = log.state();
        if (!state.seatOf(me)
                .filter(seat -> seat.answerKey().equals(Optional.of(key)) || state.isBeforeClosing())
                .isPresent()) {
            new MeetingNotices(session.vault(), log.channel().id()).leave(Texts.get("restored.answer"));
        }
    }

    private static boolean isRepeated(MeetingEvent event) {
        return event instanceof MeetingEvent.Act act
                ? !NOT_REPEATED.contains(act.action())
                : event instanceof MeetingEvent.Left
                        || event instanceof MeetingEvent.Several
                        || event instanceof MeetingEvent.AccountEnded;
    }
}
