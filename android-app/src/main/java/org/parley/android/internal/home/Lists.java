package org.parley.android.internal.home;

import static org.parley.client.app.internal.Words.tr;

import java.util.List;
import org.parley.android.internal.R;
import org.parley.android.internal.Route;
import org.parley.android.internal.Stage;
import org.parley.android.internal.kit.Frame;
import org.parley.android.internal.kit.Look;
import org.parley.android.internal.kit.Ui;
import org.parley.client.app.internal.Briefing;
import org.parley.client.app.internal.Model;
import org.parley.client.app.internal.Words;
import org.parley.client.chat.Chat;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Meeting;

/** The three lists, each with the step that adds to it. */
record Lists(Stage stage, Model model) {
    void meetings(Frame frame) {
        for (Meeting meeting : model.meetings()) {
            Look look = Model.needsMe(meeting)
                    ? Look.DUE
                    : meeting.state() == Meeting.State.DECIDED ? Look.GOOD : Look.MUTED;
            String title = meeting.details().title();
            String summary = Briefing.summary(meeting);
            String turnout = Briefing.isBeforeClosing(meeting) ? new Briefing(meeting, model.me()).turnout() : "";
            frame.body.put(
                    meeting.id(),
                    List.of(title, summary, turnout),
                    () -> frame.ui.entry(
                            frame.ui.column(
                                    2, frame.ui.caption(title, look, summary), frame.ui.text(Look.SMALL, turnout)),
                            () -> stage.open(Route.MEETING, meeting.id())));
        }
        ifEmpty(frame, model.meetings(), R.drawable.meetings, "meetings.none", "meetings.none.hint");
        frame.body.quiet(tr("join"), () -> stage.open(Route.JOIN, ""));
        Nudge.notifications(stage, frame);
        frame.foot.primary(tr("meeting.new"), () -> stage.open(Route.PROPOSAL, ""));
    }

    void friends(Frame frame) {
        for (Friend friend : model.friends()) {
            Look look = friend.keyChanged()
                    ? Look.ERROR
                    : friend.status() == Friend.Status.ASKS ? Look.DUE : friend.online() ? Look.GOOD : Look.MUTED;
            row(frame, Route.FRIEND, friend.contact().email(), friend.contact().name(), look, Words.status(friend));
        }
        ifEmpty(frame, model.friends(), R.drawable.friends, "friends.none", "phone.friends.hint");
        frame.foot.primary(tr("friend.add"), () -> stage.open(Route.ADD_FRIEND, ""));
    }

    void chats(Frame frame) {
        for (Chat chat : model.chats()) {
            row(
                    frame,
                    Route.CHAT,
                    chat.id(),
                    chat.title(),
                    chat.unread() > 0 ? Look.DUE : Look.MUTED,
                    Words.status(chat));
        }
        ifEmpty(frame, model.chats(), R.drawable.chats, "chats.none", "chats.none.hint");
        frame.foot.primary(tr("group.new"), () -> stage.open(Route.NEW_GROUP, ""));
    }

    private void row(Frame frame, Route route, String id, String title, Look look, String line) {
        Ui ui = frame.ui;
        frame.body.put(
                route + id,
                List.of(title, line),
                () -> ui.entry(
                        ui.line(14, 1, ui.avatar(title), ui.caption(title, look, line)), () -> stage.open(route, id)));
    }

    private static void ifEmpty(Frame frame, List<?> list, int icon, String title, String hint) {
        if (list.isEmpty()) {
            frame.body.put(title, () -> frame.ui.nothing(icon, tr(title), tr(hint)));
        }
    }
}
