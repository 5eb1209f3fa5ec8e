package org.parley.desktop.internal;

import static org.parley.client.app.internal.Words.tr;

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
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.CodeNeededException;
import org.parley.client.account.Contact;
import org.parley.client.app.internal.Job;
import org.parley.client.app.internal.Model;
import org.parley.client.app.internal.Words;
import org.parley.client.meeting.Invitee;
import org.parley.client.vault.DamagedVaultException;
import org.parley.client.vault.KeyGuard;
import org.parley.desktop.internal.kit.Field;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.Sheet;
import org.parley.desktop.internal.kit.Stage;
import org.parley.desktop.internal.kit.Ui;
import org.parley.wire.Refusal;

/** The first start: registering, or restoring a backup. */
final class Entrance extends Sheet {
    private static final int MAX_BACKUP_BYTES = 1 << 20;

    private final Stage stage;
    private final ClientSettings settings;
    private final BiConsumer<Model, String> entered;
    private final Field<JTextField> link = Field.line("welcome.link").explained();
    private final Field<JTextField> name = Field.line("welcome.name");
    private final Field<JTextField> email = Field.line("welcome.email").explained();

    /** {@code entered} also gets a warning, which is empty if all went well. */
    Entrance(Stage stage, ClientSettings settings, BiConsumer<Model, String> entered) {
        super(stage, tr("welcome.title"));
        this.stage = stage;
        this.settings = settings;
        this.entered = entered;
        with(Ui.text(tr("welcome.text"), "muted"), link, name, email);
        button("restore", () -> restore(stage, settings, entered));
        action("welcome.start", this::register);
    }

    static Job<Optional<Model>> open(ClientSettings settings) {
        return Jobs.of(() -> Client.open(settings).map(Jobs::modelOf));
    }

    static Sheet unlock(
            Stage stage,
            ClientSettings locked,
            BiConsumer<ClientSettings, Optional<Model>> opened,
            BiConsumer<ClientSettings, RuntimeException> damaged) {
        Field<JPasswordField> passphrase = Field.secret("passphrase");
        Sheet sheet = new Sheet(stage, tr("unlock.title")).with(Ui.text(tr("unlock.text")), passphrase);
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
        List.of(link, name, email).forEach(Field::clear);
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
        Field<JTextField> code = Field.line("code");
        Sheet sheet = new Sheet(stage, tr("code.title")).with(Ui.text(why), code);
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
    private void refused(Sheet sheet, Field<?> culprit, RuntimeException failure) {
        sheet.feedback()
                .run(
                        open(settings),
                        found -> found.ifPresentOrElse(
                                model -> entered.accept(model, Words.explain(failure)), () -> culprit.refuse(failure)),
                        second -> culprit.refuse(failure));
    }

    static void restore(Stage stage, ClientSettings settings, BiConsumer<Model, String> entered) {
        Field<JTextField> file = Field.line("restore.file");
        Field<JPasswordField> passphrase = Field.secret("passphrase");
        JButton browse = Ui.button(
                "restore.browse",
                () -> stage.fileToRead(tr("restore.file"))
                        .ifPresent(path -> file.control().setText(path.toString())));
        Sheet sheet = new Sheet(stage, tr("restore.title"))
                .with(Ui.text(tr("restore.text")), Ui.column(4, file, new Flow(browse)), passphrase);
        sheet.dismissal("back");
        sheet.action("restore.do", () -> {
            if (file.filled() && passphrase.filled()) {
                String path = file.text();
                String secret = passphrase.text();
                sheet.feedback()
                        .run(
                                Jobs.of(() -> restored(settings, path, secret)),
                                model -> entered.accept(model, ""),
                                failure -> (failure instanceof BadInputException ? passphrase : file).refuse(failure));
            }
        });
        sheet.open();
    }

    private static Model restored(ClientSettings settings, String path, String passphrase) throws IOException {
        try (InputStream in = Files.newInputStream(Path.of(path))) {
            return Jobs.modelOf(Client.restore(settings, in.readNBytes(MAX_BACKUP_BYTES), passphrase));
        }
    }
}
