package org.parley.desktop.internal.meeting;

import static org.parley.app.spi.Words.tr;

import java.util.function.Consumer;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.text.JTextComponent;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.OutgoingText;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingMessage;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.QrCode;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;

/** A text for the organiser to copy or to mail, and an invitation's link to scan. */
final class MessageSheet {
    private MessageSheet() {}

    static void open(WindowContent stage, AppModel model, Meeting meeting, MeetingMessage.Kind kind) {
        Region content = new Region();
        ModalSheet sheet = new ModalSheet(stage, OutgoingText.titleOf(meeting, kind), 780);
        sheet.with(content).dismissal("done");
        sheet.open();
        sheet.feedback().run(OutgoingText.fetch(model, meeting.id(), kind), text -> {
            content.show(text, () -> view(text, sheet.feedback()));
            Controls.focus(content, copyKey(text));
        });
    }

    private static JComponent view(OutgoingText text, Feedback feedback) {
        LabelledField<JTextField> recipients = LabelledField.line("message.to");
        fix(recipients.control(), text.recipients());
        recipients.setVisible(!text.recipients().isEmpty());
        JTextArea body = Controls.named(Controls.area(text.link().isPresent() ? 15 : 12), "message");
        fix(body, text.message().body());
        Consumer<String> copy = copied -> {
            Controls.copy(copied);
            feedback.good(tr("invitation.copied"));
        };
        Flow buttons = new Flow(
                Controls.primary(copyKey(text), () -> copy.accept(text.message().body())),
                Controls.button(
                        "message.mail",
                        () -> feedback.run(Jobs.of(() -> MailProgram.open(text.message())), opened -> {
                            if (!opened) {
                                feedback.error(tr("message.no-mail"));
                            }
                        })));
        JPanel both = Controls.panel("gapx 24", "[0:0,grow,fill][]", "[top]");
        both.add(new JScrollPane(body), text.link().isPresent() ? "" : "span");
        text.link().ifPresent(link -> {
            buttons.add(Controls.button("invitation.link", () -> copy.accept(link)));
            JLabel code = Controls.named(Controls.label("", ""), "invitation.code");
            code.setIcon(new QrCode(link));
            both.add(Controls.column(6, code, Controls.text(tr("invitation.code"), "small")), "wmin pref");
        });
        return Controls.column(12, Controls.text(text.explanation(), "muted"), recipients, both, buttons);
    }

    private static String copyKey(OutgoingText text) {
        return text.link().isPresent() ? "invitation.copy" : "message.copy";
    }

    private static void fix(JTextComponent field, String text) {
        field.setText(text);
        field.setEditable(false);
        field.setCaretPosition(0);
    }
}
