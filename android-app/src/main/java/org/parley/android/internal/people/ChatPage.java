package org.parley.android.internal.people;

import static android.view.ViewGroup.LayoutParams.WRAP_CONTENT;
import static org.parley.app.spi.Words.tr;

import android.view.Gravity;
import android.view.View;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.util.List;
import java.util.Optional;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.Views;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.page.TextField;
import org.parley.android.internal.platform.Route;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Dates;
import org.parley.client.chat.Chat;
import org.parley.client.chat.ChatLine;

/** One conversation, and the field to add to it. */
public final class ChatPage implements Page {
    private static final int PAGE = 60;

    private final PageContext stage;
    private final AppModel model;
    private final String id;
    private List<ChatLine> lines = List.of();
    private List<Chat> loadedFor = List.of();
    private boolean loading;
    private int shown = PAGE;

    public ChatPage(PageContext stage) {
        this.stage = stage;
        model = stage.model();
        id = stage.argument();
    }

    static Optional<Chat> chatOf(PageContext stage) {
        return stage.model().chats().stream()
                .filter(chat -> chat.id().equals(stage.argument()))
                .findFirst();
    }

    @Override
    public void render(PageLayout frame) {
        Optional<Chat> found = chatOf(stage);
        if (!found.isPresent()) {
            Page.gone(frame);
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
            frame.foot.text(TextStyle.MUTED, tr("chat.ended"));
        }
    }

    private void transcript(PageLayout frame, Chat chat) {
        frame.body.text(TextStyle.MUTED, chat.lastLine().isPresent() || !lines.isEmpty() ? "" : tr("chat.empty"));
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

    private static View bubble(Views ui, ChatLine line, boolean named) {
        TextView text = ui.text(TextStyle.BODY, line.text());
        text.setTextIsSelectable(true);
        List<TextView> parts = List.of(
                ui.text(TextStyle.DUE, named && !line.mine() ? line.sender().name() : ""),
                text,
                ui.text(TextStyle.SMALL, line.sent() ? Dates.moment(line.time()) : tr("chat.unsent")));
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

    private void composer(PageLayout frame) {
        Views ui = frame.ui;
        LinearLayout composer = frame.foot.put("composer", () -> {
            EditText box = TextField.box(ui, TextField.Kind.TEXT, draft(), this::setDraft);
            box.setHint(tr("chat.message"));
            return ui.line(4, 0, box, ui.icon(R.drawable.send, tr("chat.send"), this::send));
        });
        TextField.show((TextView) composer.getChildAt(0), draft());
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
            stage.complain(PageContext.WHOLE_PAGE, failure);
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
                            stage.complain(PageContext.WHOLE_PAGE, failure);
                        });
    }
}
