package org.parley.app.spi;

import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;

/** What someone says of one slot under {@link Rule#AVAILABILITY}. */
public enum SlotMark {
    YES,
    IF_NEED_BE,
    NO;

    public static SlotMark in(Answer answer, Slot slot) {
        return answer.ifNeedBe().contains(slot) ? IF_NEED_BE : answer.yes().contains(slot) ? YES : NO;
    }

    /** Whether the meeting's answers are of this kind, and not ticks or rankings. */
    public static boolean isAskedIn(Meeting meeting) {
        return meeting.method().rule() == Rule.AVAILABILITY;
    }

    public String label() {
        return Words.of("availability", this);
    }

    /** What a tap makes of this mark, where there are three or only yes and no. */
    public SlotMark next(boolean threeWay) {
        return switch (this) {
            case NO -> YES;
            case YES -> threeWay ? IF_NEED_BE : NO;
            case IF_NEED_BE -> NO;
        };
    }
}
