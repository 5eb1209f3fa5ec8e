package org.parley.client.app.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.stream.Stream;
import org.parley.client.meeting.Meeting;

/** Something that a user can do about a meeting. More may be added. */
public enum Step {
    CHANGE_ANSWER("answer.change"),
    ANSWER_AFTER_ALL("answer.after"),
    AGREE("consent.agree"),
    REFUSE("consent.refuse"),
    RERUN_FOR_MOST("rerun.most"),
    RERUN("rerun.again"),
    PROPOSE("meeting.new"),
    REMIND("remind"),
    CLOSE("close"),
    EDIT("meeting.edit"),
    EXTEND("extend"),
    INVITE("invite"),
    DROP("drop"),
    REVOKE("revoke"),
    CANCEL("meeting.cancel");

    private final String key;

    Step(String key) {
        this.key = key;
    }

    /** Its name among the {@link Words}. */
    public String key() {
        return key;
    }

    /** The tools that this user has for running the meeting; none unless they organise it. */
    public static List<Step> ofOrganiser(Meeting meeting) {
        if (!meeting.organising() || meeting.state() == Meeting.State.CANCELLED) {
            return List.of();
        }
        boolean waits = !meeting.waitingFor().isEmpty();
        boolean open = Briefing.isBeforeClosing(meeting);
        return Stream.of(values())
                .filter(step -> switch (step) {
                    case REMIND -> waits;
                    case CLOSE -> meeting.state() == Meeting.State.OPEN;
                    case EXTEND -> open;
                    case INVITE -> open && !meeting.method().quorum().isPresent();
                    case DROP -> open || waits;
                    case EDIT, REVOKE, CANCEL -> true;
                    default -> false;
                })
                .collect(toList());
    }
}
