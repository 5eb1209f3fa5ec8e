package org.parley.desktop.internal.meeting;

import static org.parley.client.app.internal.Words.tr;

import java.util.function.Consumer;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import org.parley.client.app.internal.Model;
import org.parley.client.meeting.Invitation;
import org.parley.client.meeting.Meeting;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.Sheet;
import org.parley.desktop.internal.kit.Stage;
import org.parley.desktop.internal.kit.Ui;

/** A meeting's invitation, to copy or to scan. */
final class InvitationSheet {
    private InvitationSheet() {}

    static void open(Stage stage, Model model, Meeting meeting) {
        Region content = new Region();
        Sheet sheet = new Sheet(stage, tr("invitation.title", meeting.details().title()), 780);
        sheet.with(Ui.text(tr(meeting.openToAnyone() ? "invitation.open" : "invitation.text"), "muted"), content)
                .dismissal("done");
        sheet.open();
        sheet.feedback().run(model.change(client -> client.meetings().invitation(meeting.id())), invitation -> {
            content.show(invitation, () -> view(invitation, sheet.feedback()));
            Ui.focus(content, "invitation.copy");
        });
    }

    private static JComponent view(Invitation invitation, Feedback feedback) {
        JTextArea message = Ui.named(Ui.area(17), "invitation.message");
        message.setText(invitation.message());
        message.setEditable(false);
        message.setCaretPosition(0);
        Consumer<String> copy = text -> {
            Ui.copy(text);
            feedback.good(tr("invitation.copied"));
        };
        JLabel code = Ui.named(Ui.label("", ""), "invitation.code");
        code.setIcon(new QrCode(invitation.link()));
        JPanel both = Ui.panel("gapx 24", "[0:0,grow,fill][]", "[top]");
        both.add(Ui.column(
                10,
                new JScrollPane(message),
                new Flow(
                        Ui.primary("invitation.copy", () -> copy.accept(invitation.message())),
                        Ui.button("invitation.link", () -> copy.accept(invitation.link())))));
        both.add(Ui.column(6, code, Ui.text(tr("invitation.code"), "small")), "wmin pref");
        return both;
    }
}
