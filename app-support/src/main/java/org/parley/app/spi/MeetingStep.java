package org.parley.app.spi;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;

/** Something that a user can do about a meeting. More may be added. */
public enum MeetingStep {
    CHANGE_ANSWER("answer.change", MeetingAction.ANSWER),
    ANSWER_AFTER_ALL("answer.after", MeetingAction.ANSWER),
    AGREE("consent.agree", MeetingAction.AGREE),
    REFUSE("consent.refuse", MeetingAction.DECLINE),
    RERUN_FOR_MOST("rerun.most", MeetingAction.RERUN),
    RERUN("rerun.again", MeetingAction.RERUN),
    PROPOSE("meeting.new", null),
    CHOOSE("choose", MeetingAction.CHOOSE),
    TELL("tell", null),
    MOVE("move", MeetingAction.PICK),
    NEXT("next-best", MeetingAction.NEXT),
    COPY("copy", null),
    REMIND("remind", MeetingAction.REMIND),
    CLOSE("close", MeetingAction.CLOSE),
    EDIT("meeting.edit", MeetingAction.EDIT),
    EXTEND("extend", MeetingAction.EXTEND),
    INVITE("invite", MeetingAction.INVITE),
    DROP("drop", MeetingAction.DROP),
    REVOKE("revoke", MeetingAction.REVOKE_LINK),
    CANCEL("meeting.cancel", MeetingAction.CANCEL);

    private final String key;
    private final @Nullable MeetingAction action;

    MeetingStep(String key, @Nullable MeetingAction action) {
        this.key = key;
        this.action = action;
    }

    /** Its name among the {@link Words}. */
    public String key() {
        return key;
    }

    /** The tools that this user has for running the meeting. Most members have none. */
    public static List<MeetingStep> toolsIn(Meeting meeting) {
        List<MeetingStep> tools = new ArrayList<>(possibleIn(meeting, EnumSet.range(REMIND, CANCEL)));
        if (meeting.organising()) {
            tools.add(COPY);
        }
        return tools;
    }

    static List<MeetingStep> possibleIn(Meeting meeting, Collection<MeetingStep> steps) {
        Set<MeetingAction> actions = meeting.actions();
        return steps.stream()
                .filter(step -> step.action == null || actions.contains(step.action))
                .collect(toList());
    }
}
