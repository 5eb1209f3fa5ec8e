package org.parley.desktop.internal.people;

import static org.parley.client.app.internal.Words.tr;

import java.util.List;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.parley.client.account.Contact;
import org.parley.client.app.internal.Model;
import org.parley.client.chat.Chat;
import org.parley.client.meeting.Invitee;
import org.parley.desktop.internal.kit.Field;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.Sheet;
import org.parley.desktop.internal.kit.Stage;
import org.parley.desktop.internal.kit.Ui;

/** The sheets that start a group chat and change who is in it. */
final class Groups {
    private Groups() {}

    static void start(Stage stage, Model model, Consumer<String> started) {
        Field<JTextField> title = Field.line("group.title");
        PeoplePicker people = new PeoplePicker(model.friends(), false);
        Sheet sheet = new Sheet(stage, tr("group.new")).with(title, people);
        sheet.dismissal("cancel");
        sheet.action("group.start", () -> {
            if (title.filled() && people.takeTyped()) {
                String name = title.text();
                List<String> emails =
                        people.invitees().stream().map(Invitee::email).toList();
                sheet.feedback().run(model.change(client -> client.chats().startGroup(name, emails)), chat -> {
                    sheet.close();
                    started.accept(chat.id());
                });
            }
        });
        sheet.open();
    }

    static void manage(Stage stage, Model model, Chat chat) {
        Sheet sheet = new Sheet(stage, chat.title());
        Region members = new Region();
        Field<JTextField> email = Field.line("email");
        list(sheet, members, model, chat);
        Runnable add = () -> {
            if (email.filled()) {
                String address = email.text();
                sheet.feedback()
                        .run(
                                model.change(client -> client.chats().add(chat.id(), address)),
                                changed -> {
                                    email.control().setText("");
                                    list(sheet, members, model, changed);
                                },
                                email::refuse);
            }
        };
        email.control().addActionListener(event -> add.run());
        JPanel adding = Ui.column(4, email, new Flow(Ui.button("people.add", add)));
        adding.setVisible(chat.managed());
        sheet.with(Ui.text(tr("group.text"), "muted"), adding, members);
        sheet.button("group.leave", () -> {
            sheet.close();
            Sheet.confirm(
                    stage,
                    "group.leave",
                    chat.title(),
                    model.perform(client -> client.chats().leave(chat.id())));
        });
        sheet.dismissal("done");
        sheet.open();
    }

    private static void list(Sheet sheet, Region region, Model model, Chat chat) {
        region.show(chat.members(), () -> {
            JPanel card = Ui.card("card");
            for (Contact member : chat.members()) {
                JButton remove = Ui.button(
                        "group.remove",
                        () -> sheet.feedback()
                                .run(
                                        model.change(client -> client.chats().remove(chat.id(), member.email())),
                                        changed -> list(sheet, region, model, changed)));
                remove.getAccessibleContext().setAccessibleName(tr("group.remove") + ": " + member.name());
                remove.setVisible(
                        chat.managed() && !member.email().equals(model.me().email()));
                card.add(Ui.spread(
                        Ui.column(0, Ui.label(member.name(), "strong"), Ui.label(member.email(), "small")), remove));
            }
            return card;
        });
    }
}
