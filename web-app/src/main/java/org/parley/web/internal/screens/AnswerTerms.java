package org.parley.web.internal.screens;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingPreview;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.Bytes;

/** What someone answers: the same before they have joined as after. */
record AnswerTerms(
        ZoneId zone,
        List<Slot> slots,
        Method method,
        boolean allowsTies,
        boolean ranked,
        String reveals,
        Optional<Answer> myAnswer) {
    static AnswerTerms of(Meeting meeting) {
        return new AnswerTerms(
                meeting.details().zone(),
                meeting.slots(),
                meeting.method(),
                meeting.allowsTies(),
                meeting.isRanked(),
                meeting.reveals(),
                meeting.myAnswer());
    }

    static AnswerTerms of(MeetingPreview meeting) {
        return new AnswerTerms(
                meeting.details().zone(),
                meeting.slots(),
                meeting.method(),
                meeting.allowsTies(),
                meeting.isRanked(),
                meeting.reveals(),
                Optional.empty());
    }

    /** The page hands this back, so that a tap or an answer counts only for the slots and terms that were on the screen. */
    String version() {
        return Bytes.utf8(slots + " " + method).sha256().hex();
    }

    boolean threeWay() {
        return method.rule() == Rule.AVAILABILITY;
    }
}
