package org.parley.android.internal.people;

import static org.parley.app.spi.Words.tr;

import android.view.View;
import android.widget.LinearLayout;
import java.util.Optional;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.Views;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.page.TextField;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Words;
import org.parley.client.account.Contact;
import org.parley.client.chat.Chat;

/** Who is in a group. */
public final class GroupPage implements Page {
    private final PageContext stage;
    private final AppModel model;
    private final TextField email;

    public GroupPage(PageContext stage) {
        this.stage = stage;
        model = stage.model();
        email = new TextField(stage, "email", TextField.Kind.EMAIL);
    }

    @Override
    public void render(PageLayout frame) {
        Optional<Chat> found = ChatPage.chatOf(stage);
        if (!found.isPresent()) {
            Page.gone(frame);
            return;
        }
        Chat chat = found.get();
        frame.bar(chat.title());
        frame.body.text(TextStyle.MUTED, tr("group.text"));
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

    private View row(Views ui, Chat chat, Contact member) {
        LinearLayout row = ui.line(
                14, 1, ui.avatar(member.name()), ui.caption(member.name(), TextStyle.MUTED, Words.address(member)));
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
