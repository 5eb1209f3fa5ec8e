package org.parley.android.internal.home;

import static org.parley.app.spi.Words.tr;

import java.util.List;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.Views;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.platform.Route;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.MeetingPresenter;
import org.parley.app.spi.Words;
import org.parley.client.chat.Chat;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Meeting;

/** The three lists, each with the step that adds to it. */
record HomeLists(PageContext stage, AppModel model) {
    void meetings(PageLayout frame) {
        for (Meeting meeting : model.meetings()) {
            TextStyle look = AppModel.needsMe(meeting)
                    ? TextStyle.DUE
                    : meeting.state() == Meeting.State.DECIDED ? TextStyle.GOOD : TextStyle.MUTED;
            String title = meeting.details().title();
            String summary = MeetingPresenter.summary(meeting);
            String turnout = MeetingPresenter.isBeforeClosing(meeting)
                    ? new MeetingPresenter(meeting, model.me()).people().turnout()
                    : "";
            frame.body.put(
                    meeting.id(),
                    List.of(title, summary, turnout),
                    () -> frame.ui.entry(
                            frame.ui.column(
                                    2, frame.ui.caption(title, look, summary), frame.ui.text(TextStyle.SMALL, turnout)),
                            () -> stage.open(Route.MEETING, meeting.id())));
        }
        ifEmpty(frame, model.meetings(), R.drawable.meetings, "meetings.none", "meetings.none.hint");
        frame.body.quiet(tr("join"), () -> stage.open(Route.JOIN, ""));
        SetupPrompts.notifications(stage, frame);
        frame.foot.primary(tr("meeting.new"), () -> stage.open(Route.PROPOSAL, ""));
    }

    void friends(PageLayout frame) {
        for (Friend friend : model.friends()) {
            TextStyle look = friend.keyChanged()
                    ? TextStyle.ERROR
                    : friend.status() == Friend.Status.ASKS
                            ? TextStyle.DUE
                            : friend.online() ? TextStyle.GOOD : TextStyle.MUTED;
            row(frame, Route.FRIEND, friend.contact().email(), friend.contact().name(), look, Words.status(friend));
        }
        ifEmpty(frame, model.friends(), R.drawable.friends, "friends.none", "phone.friends.hint");
        frame.foot.primary(tr("friend.add"), () -> stage.open(Route.ADD_FRIEND, ""));
    }

    void chats(PageLayout frame) {
        for (Chat chat : model.chats()) {
            row(
                    frame,
                    Route.CHAT,
                    chat.id(),
                    chat.title(),
                    chat.unread() > 0 ? TextStyle.DUE : TextStyle.MUTED,
                    Words.status(chat));
        }
        ifEmpty(frame, model.chats(), R.drawable.chats, "chats.none", "chats.none.hint");
        frame.foot.primary(tr("group.new"), () -> stage.open(Route.NEW_GROUP, ""));
    }

    private void row(PageLayout frame, Route route, String id, String title, TextStyle look, String line) {
        Views ui = frame.ui;
        frame.body.put(
                route + id,
                List.of(title, line),
                () -> ui.entry(
                        ui.line(14, 1, ui.avatar(title), ui.caption(title, look, line)), () -> stage.open(route, id)));
    }

    private void ifEmpty(PageLayout frame, List<?> list, int icon, String title, String hint) {
        if (list.isEmpty() && model.isLoading()) {
            frame.body.put("loading", () -> frame.ui.nothing(icon, tr("loading"), tr("loading.hint")));
        } else if (list.isEmpty()) {
            frame.body.put(title, () -> frame.ui.nothing(icon, tr(title), tr(hint)));
        }
    }
}
