package org.parley.android.internal.people;

import static android.view.ViewGroup.LayoutParams.WRAP_CONTENT;
import static org.parley.client.app.internal.Words.tr;

import android.view.Gravity;
import android.view.View;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.util.List;
import java.util.Optional;
import org.parley.android.internal.Page;
import org.parley.android.internal.R;
import org.parley.android.internal.Route;
import org.parley.android.internal.Stage;
import org.parley.android.internal.kit.Field;
import org.parley.android.internal.kit.Frame;
import org.parley.android.internal.kit.Look;
import org.parley.android.internal.kit.Ui;
import org.parley.android.internal.meeting.MeetingPage;
import org.parley.client.app.internal.Dates;
import org.parley.client.app.internal.Model;
import org.parley.client.chat.Chat;
import org.parley.client.chat.ChatLine;

/** One conversation, and the field to add to it. */
public final class ChatPage implements Page {
    private static final int PAGE = 60;

    private final Stage stage;
    private final Model model;
    private final String id;
    private List<ChatLine> lines = List.of();
    private List<Chat> loadedFor = List.of();
    private boolean loading;
    private int shown = PAGE;

    public ChatPage(Stage stage) {
        this.stage = stage;
        model = stage.model();
        id = stage.argument();
    }

    static Optional<Chat> chatOf(Stage stage) {
        return stage.model().chats().stream()
                .filter(chat -> chat.id().equals(stage.argument()))
                .findFirst();
    }

    @Override
    public void render(Frame frame) {
        Optional<Chat> found = chatOf(stage);
        if (!found.isPresent()) {
            MeetingPage.gone(frame);
            return;
        }
        Chat chat = found.get();
        load(chat);
        if (chat.kind() == Chat.Kind.GROUP && chat.writable()) {
            frame.bar(chat.title(), R.drawable.friends, tr("group.members"), () -> stage.open(Route.GROUP, id));
        } else {
            frame.bar(chat.title());
        }
        transcript(frame, chat);
        if (chat.writable()) {
            composer(frame);
        } else {
            frame.foot.text(Look.MUTED, tr("chat.ended"));
        }
    }

    private void transcript(Frame frame, Chat chat) {
        frame.body.text(Look.MUTED, chat.lastLine().isPresent() || !lines.isEmpty() ? "" : tr("chat.empty"));
        if (lines.size() > shown) {
            frame.body.quiet(tr("chat.earlier"), () -> {
                shown += PAGE;
                stage.refresh();
            });
        }
        for (int index = Math.max(0, lines.size() - shown); index < lines.size(); index++) {
            ChatLine line = lines.get(index);
            boolean last = index == lines.size() - 1;
            frame.body.put("line" + index, List.of(line), () -> {
                if (last) {
                    frame.toEnd();
                }
                return bubble(frame.ui, line, chat.kind() != Chat.Kind.FRIEND);
            });
        }
    }

    private static View bubble(Ui ui, ChatLine line, boolean named) {
        TextView text = ui.text(Look.BODY, line.text());
        text.setTextIsSelectable(true);
        List<TextView> parts = List.of(
                ui.text(Look.DUE, named && !line.mine() ? line.sender().name() : ""),
                text,
                ui.text(Look.SMALL, line.sent() ? Dates.moment(line.time()) : tr("chat.unsent")));
        LinearLayout bubble = ui.padded(ui.column(2), 14, 8);
        parts.forEach(part -> bubble.addView(part, WRAP_CONTENT, WRAP_CONTENT));
        bubble.setBackground(ui.shape(line.mine() ? R.color.tonal : R.color.card, 16));
        LinearLayout.LayoutParams side = new LinearLayout.LayoutParams(WRAP_CONTENT, WRAP_CONTENT);
        side.gravity = line.mine() ? Gravity.END : Gravity.START;
        side.setMarginStart(line.mine() ? ui.px(40) : 0);
        side.setMarginEnd(line.mine() ? 0 : ui.px(40));
        bubble.setLayoutParams(side);
        return bubble;
    }

    private void composer(Frame frame) {
        Ui ui = frame.ui;
        LinearLayout composer = frame.foot.put("composer", () -> {
            EditText box = Field.box(ui, Field.Kind.TEXT, draft(), this::setDraft);
            box.setHint(tr("chat.message"));
            return ui.line(4, 0, box, ui.icon(R.drawable.send, tr("chat.send"), this::send));
        });
        Field.show((TextView) composer.getChildAt(0), draft());
    }

    private void send() {
        String text = draft();
        if (text.trim().isEmpty()) {
            return;
        }
        setDraft("");
        stage.forgive();
        model.change(client -> client.chats().send(id, text)).start(sent -> {}, failure -> {
            setDraft(text + draft());
            stage.complain(Stage.WHOLE_PAGE, failure);
        });
    }

    private String draft() {
        return String.join("", model.unsent().recall("chat/" + id));
    }

    private void setDraft(String text) {
        model.unsent().follow("chat/" + id, () -> text.isEmpty() ? List.of() : List.of(text));
    }

    /** A line's delivery changes no {@link Chat} value, so each new list of chats counts as a change. */
    @SuppressWarnings("ReferenceEquality")
    private void load(Chat chat) {
        if (loading || loadedFor == model.chats() || !stage.isVisible()) {
            return;
        }
        loading = true;
        loadedFor = model.chats();

        model.read(client -> {
                    if (chat.unread() > 0) {
                        client.chats().markRead(id);
                    }
                    return client.chats().history(id);
                })
                .start(
                        history -> {
                            loading = false;
                            lines = history;
                            stage.refresh();
                        },
                        failure -> {
                            loading = false;
                            stage.complain(Stage.WHOLE_PAGE, failure);
                        });
    }
}
