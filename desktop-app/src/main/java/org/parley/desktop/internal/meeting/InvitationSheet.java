package org.parley.desktop.internal.meeting;

import static org.parley.app.spi.Words.tr;

import java.util.function.Consumer;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import org.parley.app.spi.AppModel;
import org.parley.client.meeting.Invitation;
import org.parley.client.meeting.Meeting;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;

/** A meeting's invitation, to copy or to scan. */
final class InvitationSheet {
    private InvitationSheet() {}

    static void open(WindowContent stage, AppModel model, Meeting meeting) {
        Region content = new Region();
        ModalSheet sheet =
                new ModalSheet(stage, tr("invitation.title", meeting.details().title()), 780);
        sheet.with(Controls.text(tr(meeting.openToAnyone() ? "invitation.open" : "invitation.text"), "muted"), content)
                .dismissal("done");
        sheet.open();
        sheet.feedback().run(model.change(client -> client.meetings().invitation(meeting.id())), invitation -> {
            content.show(invitation, () -> view(invitation, sheet.feedback()));
            Controls.focus(content, "invitation.copy");
        });
    }

    private static JComponent view(Invitation invitation, Feedback feedback) {
        JTextArea message = Controls.named(Controls.area(17), "invitation.message");
        message.setText(invitation.message());
        message.setEditable(false);
        message.setCaretPosition(0);
        Consumer<String> copy = text -> {
            Controls.copy(text);
            feedback.good(tr("invitation.copied"));
        };
        JLabel code = Controls.named(Controls.label("", ""), "invitation.code");
        code.setIcon(new QrCode(invitation.link()));
        JPanel both = Controls.panel("gapx 24", "[0:0,grow,fill][]", "[top]");
        both.add(Controls.column(
                10,
                new JScrollPane(message),
                new Flow(
                        Controls.primary("invitation.copy", () -> copy.accept(invitation.message())),
                        Controls.button("invitation.link", () -> copy.accept(invitation.link())))));
        both.add(Controls.column(6, code, Controls.text(tr("invitation.code"), "small")), "wmin pref");
        return both;
    }
}
