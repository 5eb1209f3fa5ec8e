package org.parley.desktop.internal;

import static org.parley.app.spi.Words.tr;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.swing.JButton;
import javax.swing.JPasswordField;
import javax.swing.JTextField;
import org.parley.api.BadInputException;
import org.parley.app.spi.AppAccounts;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.UiJob;
import org.parley.app.spi.Words;
import org.parley.client.AccountFolders;
import org.parley.client.account.CodeNeededException;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Invitee;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.Paragraph;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.wire.Refusal;

/** Registering, or restoring a backup: at the first start, or for a further server. */
final class WelcomeScreen extends ModalSheet {
    private static final int MAX_BACKUP_BYTES = 1 << 20;

    private final WindowContent stage;
    private final AppAccounts accounts;
    private final Consumer<Optional<RuntimeException>> entered;
    private final Paragraph server = Controls.text("", "strong");
    private final LabelledField<JTextField> link =
            LabelledField.line("welcome.link").explained();
    private final LabelledField<JTextField> name = LabelledField.line("welcome.name");
    private final LabelledField<JTextField> email =
            LabelledField.line("welcome.email").explained();

    /** {@code entered} hears why the link's meeting has turned the user away, if it has. */
    WelcomeScreen(WindowContent stage, AppAccounts accounts, Consumer<Optional<RuntimeException>> entered) {
        super(stage, tr(accounts.shown().isEmpty() ? "welcome.title" : "servers.add.title"));
        this.stage = stage;
        this.accounts = accounts;
        this.entered = entered;
        Optional<Contact> me = accounts.shown().map(AppModel::me);
        with(server, Controls.text(tr(me.isEmpty() ? "welcome.text" : "servers.add.text"), "muted"), link, name, email);
        me.ifPresent(known -> {
            name.control().setText(known.name());
            email.control().setText(known.email());
            link.control().getDocument().addUndoableEditListener(edit -> server.say(""));
            dismissal("cancel");
        });
        button("restore", () -> restore(stage, accounts, entered));
        action("welcome.start", this::register);
    }

    static ModalSheet unlock(WindowContent stage, AccountFolders locked, Consumer<AppAccounts> opened) {
        LabelledField<JPasswordField> passphrase = LabelledField.secret("passphrase");
        ModalSheet sheet = new ModalSheet(stage, tr("unlock.title")).with(Controls.text(tr("unlock.text")), passphrase);
        sheet.action("unlock", () -> {
            if (passphrase.filled()) {
                sheet.feedback()
                        .run(Jobs.accountsIn(locked.withPassphrase(passphrase.text())), opened, passphrase::refuse);
            }
        });
        return sheet;
    }

    void setLink(String text) {
        if (AppAccounts.isPersonalLink(text)) {
            PersonalLinkSheets.use(stage, accounts, text, entered);
            return;
        }
        link.control().setText(text);
        link.control().setCaretPosition(0);
        name.control().requestFocusInWindow();
        if (accounts.shown().isPresent()) {
            accounts.serverOf(text).start(address -> server.say(tr("servers.new", address)), link::refuse);
        }
    }

    private void register() {
        List.of(link, name, email).forEach(LabelledField::clear);
        if (AppAccounts.isPersonalLink(link.text())) {
            PersonalLinkSheets.use(stage, accounts, link.text(), entered);
            return;
        }
        if (!link.filled() || !name.filled() || !email.filled()) {
            return;
        }
        try {
            Contact.checkName(name.text());
        } catch (BadInputException e) {
            name.refuse(e);
            return;
        }
        String address;
        try {
            address = new Invitee(email.text(), Invitee.Need.BY_RULE).email();
        } catch (BadInputException e) {
            email.refuse(e);
            return;
        }
        String pasted = link.text();
        String called = name.text().strip();
        feedback().run(accounts.register(pasted, called, address, Optional.empty()), entered, failure -> {
            if (failure instanceof CodeNeededException) {
                askForCode(
                        Words.explain(failure), code -> accounts.register(pasted, called, address, Optional.of(code)));
            } else {
                boolean taken = failure.getCause() instanceof Refusal refusal && refusal.code() == Refusal.Code.TAKEN;
                (taken ? email : link).refuse(failure);
            }
        });
    }

    private void askForCode(String why, Function<String, UiJob<Optional<RuntimeException>>> register) {
        LabelledField<JTextField> code = LabelledField.line("code");
        ModalSheet sheet = new ModalSheet(stage, tr("code.title")).with(Controls.text(why), code);
        sheet.dismissal("back");
        sheet.action("code.do", () -> {
            if (code.filled()) {
                sheet.feedback().run(register.apply(code.text()), entered, code::refuse);
            }
        });
        sheet.open();
    }

    static void restore(WindowContent stage, AppAccounts accounts, Consumer<Optional<RuntimeException>> entered) {
        LabelledField<JTextField> file = LabelledField.line("restore.file");
        LabelledField<JPasswordField> passphrase = LabelledField.secret("passphrase");
        JButton browse = Controls.button(
                "restore.browse",
                () -> stage.fileToRead(tr("restore.file"))
                        .ifPresent(path -> file.control().setText(path.toString())));
        ModalSheet sheet = new ModalSheet(stage, tr("restore.title"))
                .with(Controls.text(tr("restore.text")), Controls.column(4, file, new Flow(browse)), passphrase);
        LabelledField<JPasswordField> lock =
                LabelledField.secret("restore.lock").explained();
        LabelledField<JPasswordField> again = LabelledField.secret("passphrase.again");
        if (accounts.needsNewLock()) {
            sheet.with(lock, again);
        }
        sheet.button("personal.use", () -> PersonalLinkSheets.use(stage, accounts, "", entered));
        sheet.dismissal("back");
        sheet.action("restore.do", () -> {
            if (!lock.text().equals(again.text())) {
                again.refuse(tr("passphrase.differs"));
            } else if (file.filled() && passphrase.filled()) {
                String path = file.text();
                sheet.feedback()
                        .run(
                                accounts.restore(() -> read(path), passphrase.text(), lock.text()),
                                done -> entered.accept(Optional.empty()),
                                failure -> (failure instanceof BadInputException ? passphrase : file).refuse(failure));
            }
        });
        sheet.open();
    }

    private static byte[] read(String path) throws IOException {
        try (InputStream in = Files.newInputStream(Path.of(path))) {
            return in.readNBytes(MAX_BACKUP_BYTES);
        }
    }
}
