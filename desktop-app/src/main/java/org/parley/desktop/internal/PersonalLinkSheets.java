package org.parley.desktop.internal;

import static org.parley.app.spi.Words.tr;

import java.util.Optional;
import java.util.function.Consumer;
import javax.swing.JLabel;
import javax.swing.JPasswordField;
import javax.swing.JTextField;
import org.parley.app.spi.AppAccounts;
import org.parley.app.spi.AppModel;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.QrCode;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;

/** Showing the user's personal link, and setting up an account from one. */
final class PersonalLinkSheets {
    private PersonalLinkSheets() {}

    static void show(WindowContent stage, AppModel model) {
        Region content = new Region();
        ModalSheet sheet =
                new ModalSheet(stage, tr("personal.title")).with(Controls.text(tr("personal.text")), content);
        sheet.dismissal("done");
        sheet.open();
        sheet.feedback().run(model.read(client -> client.account().personalLink()), link -> {
            JLabel code = Controls.named(Controls.label("", ""), "invitation.code");
            code.setIcon(new QrCode(link));
            Flow copy = new Flow(Controls.primary("personal.copy", () -> {
                Controls.copy(link);
                sheet.feedback().good(tr("personal.copied"));
            }));
            content.show(link, () -> Controls.column(12, code, copy));
            Controls.focus(content, "personal.copy");
        });
    }

    /** Asks even if the link is {@code given}, and says whose it is: any web page can make the system open one. */
    static void use(
            WindowContent stage, AppAccounts accounts, String given, Consumer<Optional<RuntimeException>> entered) {
        LabelledField<JTextField> link = LabelledField.line("personal.link");
        link.control().setText(given);
        link.control().setCaretPosition(0);
        ModalSheet sheet = new ModalSheet(stage, tr("personal.use"))
                .with(Controls.text(AppAccounts.aboutPersonalLink(given)), link);
        LabelledField<JPasswordField> lock =
                LabelledField.secret("restore.lock").explained();
        LabelledField<JPasswordField> again = LabelledField.secret("passphrase.again");
        if (accounts.needsNewLock()) {
            sheet.with(lock, again);
        }
        sheet.dismissal("back");
        sheet.action("personal.do", () -> {
            if (!lock.text().equals(again.text())) {
                again.refuse(tr("passphrase.differs"));
            } else if (link.filled()) {
                sheet.feedback()
                        .run(
                                accounts.restore(link.text(), lock.text()),
                                done -> entered.accept(Optional.empty()),
                                link::refuse);
            }
        });
        sheet.open();
    }
}
