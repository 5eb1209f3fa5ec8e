package org.parley.desktop.internal;

import static org.parley.app.spi.Words.tr;

import com.formdev.flatlaf.FlatLaf;
import java.awt.BorderLayout;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import javax.swing.ButtonGroup;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JPasswordField;
import org.parley.api.BadInputException;
import org.parley.app.spi.AppAccounts;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.SavedFiles;
import org.parley.app.spi.UiJob;
import org.parley.app.spi.Words;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.Theme;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.desktop.internal.platform.Autostart;
import org.parley.desktop.internal.platform.Preferences;

/** The account, the look, starting at log-in, the backup, and the end of the account. */
final class SettingsPage extends JPanel {
    private final WindowContent stage;
    private final AppModel model;
    private final AppAccounts accounts;
    private final AccountCard account;
    private final Region unreadable = new Region();
    private final Feedback saved = new Feedback();
    private final Feedback backedUp = new Feedback();

    SettingsPage(
            WindowContent stage,
            AppAccounts accounts,
            AppModel model,
            MainWindow.Setting setting,
            WindowActions window) {
        super(new BorderLayout());
        this.stage = stage;
        this.model = model;
        this.accounts = accounts;
        account = new AccountCard(stage, model, () -> window.addServer(""));
        JPanel app = Controls.card("card", Controls.heading("settings.app"), themes(setting.home()));
        setting.autostart().ifPresent(autostart -> app.add(autostart(autostart)));
        app.add(saved);
        JPanel content = Controls.column(
                14,
                account,
                unreadable,
                app,
                Controls.card(
                        "card",
                        Controls.heading("settings.backup"),
                        Controls.text(tr("backup.text")),
                        new Flow(
                                Controls.button("backup", this::backUp),
                                Controls.button("personal", () -> PersonalLinkSheets.show(stage, model))),
                        backedUp),
                new Flow(
                        Controls.button("quit", window::quit),
                        Controls.button("moved", this::follow),
                        Controls.button("delete", () -> delete(window::showAccount))));
        add(Controls.scrolling(Controls.padded(Controls.centred(content, 640), 28, 24, 24, 24)));
    }

    void refresh() {
        account.refresh();
        if (model.unreadable().isEmpty()) {
            unreadable.clear();
        } else {
            unreadable.show(
                    model.unreadable(),
                    () -> Controls.card(
                            "warning",
                            Controls.heading("unreadable"),
                            Controls.text(String.join("\n", model.unreadable()))));
        }
    }

    private JComponent themes(Path home) {
        ButtonGroup group = new ButtonGroup();
        Flow options = new Flow();
        for (Theme theme : Theme.values()) {
            options.add(Controls.radio(
                    "theme." + theme.name().toLowerCase(Locale.ROOT),
                    group,
                    FlatLaf.isLafDark() == (theme == Theme.DARK),
                    () -> {
                        theme.apply();
                        Jobs.of(() -> new Preferences(theme).save(home))
                                .start(file -> saved.say(""), failure -> saved.error(Words.explain(failure)));
                    }));
        }
        return options;
    }

    private JComponent autostart(Autostart autostart) {
        JCheckBox box = Controls.check("autostart", autostart.isOn());
        box.addActionListener(event -> {
            boolean wanted = box.isSelected();
            saved.run(Jobs.of(() -> autostart.turn(wanted)), box::setSelected, failure -> {
                box.setSelected(!wanted);
                saved.error(Words.explain(failure));
            });
        });
        return Controls.explained(box);
    }

    void backUp() {
        LabelledField<JPasswordField> first = LabelledField.secret("passphrase").explained();
        LabelledField<JPasswordField> second = LabelledField.secret("passphrase.again");
        ModalSheet sheet =
                new ModalSheet(stage, tr("settings.backup")).with(Controls.text(tr("backup.text")), first, second);
        sheet.dismissal("cancel");
        sheet.action("backup.do", () -> {
            second.clear();
            if (!first.filled()) {
                return;
            }
            String passphrase = first.text();
            if (passphrase.equals(second.text())) {
                sheet.feedback()
                        .run(
                                model.read(client -> client.account().backup(passphrase)),
                                backup -> save(sheet, backup),
                                first::refuse);
            } else {
                second.refuse(tr("passphrase.differs"));
            }
        });
        sheet.open();
    }

    private void save(ModalSheet sheet, byte[] backup) {
        stage.fileToWrite(tr("settings.backup"), accounts.backupFileName(model))
                .ifPresent(path -> sheet.feedback()
                        .run(model.saveBackup(Jobs.of(() -> SavedFiles.replace(path, backup))), written -> {
                            sheet.close();
                            backedUp.good(tr("backup.saved", written));
                        }));
    }

    private void follow() {
        ModalSheet.asking(
                        stage,
                        "moved",
                        LabelledField.line("join.link"),
                        link -> model.perform(client -> client.account().follow(link)),
                        done -> {})
                .open();
    }

    private void delete(Runnable deleted) {
        Function<String, UiJob<Boolean>> ifConfirmed =
                typed -> typed.strip().equalsIgnoreCase(model.me().email())
                        ? accounts.delete(model)
                        : (done, failed) -> failed.accept(new BadInputException(
                                tr("delete.mismatch", model.me().email())));
        ModalSheet.asking(stage, "delete", LabelledField.line("delete.email"), ifConfirmed, done -> deleted.run())
                .with(Controls.text(tr("delete.server", model.server()), "strong"))
                .open();
    }
}
