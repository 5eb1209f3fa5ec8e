package org.parley.desktop.internal;

import static org.parley.app.spi.Words.tr;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javax.swing.JButton;
import javax.swing.JPasswordField;
import javax.swing.JTextField;
import org.parley.api.BadInputException;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.UiJob;
import org.parley.app.spi.Words;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.CodeNeededException;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Invitee;
import org.parley.client.vault.DamagedVaultException;
import org.parley.client.vault.KeyGuard;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.wire.Refusal;

/** The first start: registering, or restoring a backup. */
final class WelcomeScreen extends ModalSheet {
    private static final int MAX_BACKUP_BYTES = 1 << 20;

    private final WindowContent stage;
    private final ClientSettings settings;
    private final BiConsumer<AppModel, String> entered;
    private final LabelledField<JTextField> link =
            LabelledField.line("welcome.link").explained();
    private final LabelledField<JTextField> name = LabelledField.line("welcome.name");
    private final LabelledField<JTextField> email =
            LabelledField.line("welcome.email").explained();

    /** {@code entered} also gets a warning, which is empty if all went well. */
    WelcomeScreen(WindowContent stage, ClientSettings settings, BiConsumer<AppModel, String> entered) {
        super(stage, tr("welcome.title"));
        this.stage = stage;
        this.settings = settings;
        this.entered = entered;
        with(Controls.text(tr("welcome.text"), "muted"), link, name, email);
        button("restore", () -> restore(stage, settings, entered));
        action("welcome.start", this::register);
    }

    static UiJob<Optional<AppModel>> open(ClientSettings settings) {
        return Jobs.of(() -> Client.open(settings).map(Jobs::modelOf));
    }

    static ModalSheet unlock(
            WindowContent stage,
            ClientSettings locked,
            BiConsumer<ClientSettings, Optional<AppModel>> opened,
            BiConsumer<ClientSettings, RuntimeException> damaged) {
        LabelledField<JPasswordField> passphrase = LabelledField.secret("passphrase");
        ModalSheet sheet = new ModalSheet(stage, tr("unlock.title")).with(Controls.text(tr("unlock.text")), passphrase);
        sheet.action("unlock", () -> {
            if (passphrase.filled()) {
                ClientSettings settings = locked.withGuard(KeyGuard.passphrase(passphrase.text()));
                sheet.feedback().run(open(settings), found -> opened.accept(settings, found), failure -> {
                    if (failure instanceof DamagedVaultException) {
                        damaged.accept(settings, failure);
                    } else {
                        passphrase.refuse(
                                failure instanceof BadInputException ? tr("unlock.wrong") : Words.explain(failure));
                    }
                });
            }
        });
        return sheet;
    }

    void setLink(String text) {
        link.control().setText(text);
        link.control().setCaretPosition(0);
        name.control().requestFocusInWindow();
    }

    private void register() {
        List.of(link, name, email).forEach(LabelledField::clear);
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
        feedback()
                .run(
                        Jobs.of(() -> Jobs.modelOf(Client.register(settings, pasted, called, address))),
                        model -> entered.accept(model, ""),
                        failure -> {
                            if (failure instanceof CodeNeededException) {
                                askForCode(
                                        Words.explain(failure),
                                        code -> Client.register(settings, pasted, called, address, code));
                            } else {
                                refused(failure);
                            }
                        });
    }

    private void askForCode(String why, Function<String, Client> register) {
        LabelledField<JTextField> code = LabelledField.line("code");
        ModalSheet sheet = new ModalSheet(stage, tr("code.title")).with(Controls.text(why), code);
        sheet.dismissal("back");
        sheet.action("code.do", () -> {
            if (code.filled()) {
                String typed = code.text();
                sheet.feedback()
                        .run(
                                Jobs.of(() -> Jobs.modelOf(register.apply(typed))),
                                model -> entered.accept(model, ""),
                                failure -> refused(sheet, code, failure));
            }
        });
        sheet.open();
    }

    private void refused(RuntimeException failure) {
        boolean taken = failure.getCause() instanceof Refusal refusal && refusal.code() == Refusal.Code.TAKEN;
        refused(this, taken ? email : link, failure);
    }

    /** The registration may stand although the link's meeting turned the user away. */
    private void refused(ModalSheet sheet, LabelledField<?> culprit, RuntimeException failure) {
        sheet.feedback()
                .run(
                        open(settings),
                        found -> found.ifPresentOrElse(
                                model -> entered.accept(model, Words.explain(failure)), () -> culprit.refuse(failure)),
                        second -> culprit.refuse(failure));
    }

    static void restore(WindowContent stage, ClientSettings settings, BiConsumer<AppModel, String> entered) {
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
        if (settings.hasLostGuard()) {
            sheet.with(lock, again);
        }
        sheet.dismissal("back");
        sheet.action("restore.do", () -> {
            if (!lock.text().equals(again.text())) {
                again.refuse(tr("passphrase.differs"));
            } else if (file.filled() && passphrase.filled()) {
                String chosen = lock.text();
                String path = file.text();
                String secret = passphrase.text();
                sheet.feedback()
                        .run(
                                Jobs.of(() -> restored(
                                        chosen.isEmpty() ? settings : settings.withGuard(KeyGuard.passphrase(chosen)),
                                        path,
                                        secret)),
                                model -> entered.accept(model, ""),
                                failure -> (failure instanceof BadInputException ? passphrase : file).refuse(failure));
            }
        });
        sheet.open();
    }

    private static AppModel restored(ClientSettings settings, String path, String passphrase) throws IOException {
        try (InputStream in = Files.newInputStream(Path.of(path))) {
            return Jobs.modelOf(Client.restore(settings, in.readNBytes(MAX_BACKUP_BYTES), passphrase));
        }
    }
}
