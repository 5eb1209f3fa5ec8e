package org.parley.desktop.internal.people;

import static org.parley.app.spi.Words.tr;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.parley.app.spi.AppModel;
import org.parley.client.account.Contact;
import org.parley.client.chat.Chat;
import org.parley.client.meeting.Invitee;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;

/** The sheets that start a group chat and change who is in it. */
final class Groups {
    private Groups() {}

    static void start(WindowContent stage, AppModel model, Consumer<String> started) {
        LabelledField<JTextField> title = LabelledField.line("group.title");
        PeopleChooser people = new PeopleChooser(model, false, Set.of());
        ModalSheet sheet = new ModalSheet(stage, tr("group.new")).with(title, people);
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

    static void manage(WindowContent stage, AppModel model, Chat chat) {
        ModalSheet sheet = new ModalSheet(stage, chat.title());
        Region members = new Region();
        LabelledField<JTextField> email = LabelledField.line("email");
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
        JPanel adding = Controls.column(4, email, new Flow(Controls.button("people.add", add)));
        adding.setVisible(chat.managed());
        sheet.with(Controls.text(tr("group.text"), "muted"), adding, members);
        sheet.button("group.leave", () -> {
            sheet.close();
            ModalSheet.confirm(
                    stage,
                    "group.leave",
                    chat.title(),
                    model.perform(client -> client.chats().leave(chat.id())));
        });
        sheet.dismissal("done");
        sheet.open();
    }

    private static void list(ModalSheet sheet, Region region, AppModel model, Chat chat) {
        region.show(chat.members(), () -> {
            JPanel card = Controls.card("card");
            for (Contact member : chat.members()) {
                JButton remove = Controls.button(
                        "group.remove",
                        () -> sheet.feedback()
                                .run(
                                        model.change(client -> client.chats().remove(chat.id(), member.email())),
                                        changed -> list(sheet, region, model, changed)));
                remove.getAccessibleContext().setAccessibleName(tr("group.remove") + ": " + member.name());
                remove.setVisible(
                        chat.managed() && !member.email().equals(model.me().email()));
                card.add(Controls.spread(
                        Controls.column(
                                0, Controls.label(member.name(), "strong"), Controls.label(member.email(), "small")),
                        remove));
            }
            return card;
        });
    }
}
