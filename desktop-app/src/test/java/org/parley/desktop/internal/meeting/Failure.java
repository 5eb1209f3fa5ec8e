package org.parley.desktop.internal.meeting;

import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.Set;
import javax.swing.JComponent;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.WindowContent;

/** A meeting fails only if a client cheats, which no public facade does. So this one merely says that it has. */
public final class Failure {
    private Failure() {}

    public static JComponent pageOf(WindowContent stage, Meeting real, String problem) {
        Meeting failed = (Meeting) Proxy.newProxyInstance(
                Meeting.class.getClassLoader(),
                new Class<?>[] {Meeting.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "state" -> Meeting.State.FAILED;
                    case "mayRerun", "rerunPossible" -> true;
                    case "actions" -> Set.of(MeetingAction.RERUN);
                    case "problem" -> Optional.of(problem);
                    default -> method.invoke(real, arguments);
                });
        return Controls.scrolling(Controls.centred(
                new OutcomeCard(failed, real.organiser(), new MeetingDialogs(stage, null, failed, made -> {}), () -> {})
                        .view(),
                700));
    }
}
