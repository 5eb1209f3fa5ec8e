package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.util.Collections;
import java.util.List;
import org.parley.client.account.internal.Session;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.internal.state.GivenAnswer;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.RevealedClosing;
import org.parley.client.meeting.internal.state.TallyDecision;
import org.parley.wire.spi.Bytes;

/**
 * What opens the commitments of this user's answers. It follows from their identity's secret, so that each of their devices
 * commits to an answer in the same way in every epoch, after a restore too. Keyholders compare those commitments.
 */
public record OwnAnswerNotes(MeetingLog log, Session session) {
    /** For the slots that the meeting has now. */
    public byte[] of(GivenAnswer given, EpochTally epoch) {
        MeetingState state = epoch.state();
        Answer answer = log.read(given);
        List<Integer> ranks = answer.ranks(TallyDecision.levelsOf(state.method()));
        // The seed covers all that a slot's number and its rank depend on.
        Bytes seed = Bytes.hash(
                "answer-commitments",
                session.secrets().derive("answer-commitments").bytes(),
                log.channel().id().bytes(),
                Bytes.utf8(given.origin().key()),
                MeetingFormats.note(answer),
                RevealedClosing.termsOf(state.method(), given.slots()),
                RevealedClosing.termsOf(state.method(), epoch.chain().numbered()));
        return epoch.tally(EpochTally.ON_THIS_THREAD)
                .noteOf(
                        seed.toArray(),
                        epoch.chain().numbersOf(state.slots()),
                        state.slots().stream()
                                .map(slot -> ranks.get(Collections.binarySearch(answer.seen(), slot)))
                                .collect(toList()));
    }
}
