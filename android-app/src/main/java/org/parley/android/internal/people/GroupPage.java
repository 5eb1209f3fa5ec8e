package org.parley.android.internal.people;

import static org.parley.client.app.internal.Words.tr;

import android.view.View;
import android.widget.LinearLayout;
import java.util.Optional;
import org.parley.android.internal.Page;
import org.parley.android.internal.R;
import org.parley.android.internal.Stage;
import org.parley.android.internal.kit.Field;
import org.parley.android.internal.kit.Frame;
import org.parley.android.internal.kit.Look;
import org.parley.android.internal.kit.Ui;
import org.parley.android.internal.meeting.MeetingPage;
import org.parley.client.account.Contact;
import org.parley.client.app.internal.Model;
import org.parley.client.app.internal.Words;
import org.parley.client.chat.Chat;

/** Who is in a group. */
public final class GroupPage implements Page {
    private final Stage stage;
    private final Model model;
    private final Field email;

    public GroupPage(Stage stage) {
        this.stage = stage;
        model = stage.model();
        email = new Field(stage, "email", Field.Kind.EMAIL);
    }

    @Override
    public void render(Frame frame) {
        Optional<Chat> found = ChatPage.chatOf(stage);
        if (!found.isPresent()) {
            MeetingPage.gone(frame);
            return;
        }
        Chat chat = found.get();
        frame.bar(chat.title());
        frame.body.text(Look.MUTED, tr("group.text"));
        chat.members().forEach(member -> frame.body.put(member.email(), () -> row(frame.ui, chat, member)));
        if (chat.managed()) {
            email.render(frame);
            frame.body.tonal(tr("people.add"), this::add);
        }
        frame.body.setting(
                tr("group.leave"),
                "",
                () -> stage.confirm(
                        "group.leave",
                        chat.title(),
                        () -> stage.run(
                                model.perform(client -> client.chats().leave(chat.id())), done -> stage.close())));
    }

    private View row(Ui ui, Chat chat, Contact member) {
        LinearLayout row =
                ui.line(14, 1, ui.avatar(member.name()), ui.caption(member.name(), Look.MUTED, Words.address(member)));
        if (chat.managed() && !member.email().equals(model.me().email())) {
            row.addView(ui.icon(
                    R.drawable.remove,
                    tr("group.remove") + ": " + member.name(),
                    () -> stage.run(model.change(client -> client.chats().remove(chat.id(), member.email())))));
        }
        return ui.padded(row, 4, 0);
    }

    private void add() {
        if (email.isFilled()) {
            String address = email.text();
            stage.run(
                    model.change(client -> client.chats().add(stage.argument(), address)),
                    done -> email.set(""),
                    email::refuse);
        }
    }
}
