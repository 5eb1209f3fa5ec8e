package org.parley.desktop.internal;

import static org.parley.client.app.internal.Words.tr;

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
import org.parley.client.app.internal.Job;
import org.parley.client.app.internal.Model;
import org.parley.client.app.internal.SavedFiles;
import org.parley.client.app.internal.Words;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Field;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.Sheet;
import org.parley.desktop.internal.kit.Stage;
import org.parley.desktop.internal.kit.Theme;
import org.parley.desktop.internal.kit.Ui;
import org.parley.desktop.internal.platform.Autostart;
import org.parley.desktop.internal.platform.Preferences;

/** The look, starting at log-in, the backup, and the end of the account. */
final class SettingsPage extends JPanel {
    private final Stage stage;
    private final Model model;
    private final Feedback saved = new Feedback();
    private final Feedback backedUp = new Feedback();

    SettingsPage(Stage stage, Model model, Shell.Setting setting, Runnable quit, Runnable deleted) {
        super(new BorderLayout());
        this.stage = stage;
        this.model = model;
        JPanel app = Ui.card("card", Ui.heading("settings.app"), themes(setting.home()));
        setting.autostart().ifPresent(autostart -> app.add(autostart(autostart)));
        app.add(saved);
        Region unreadable = new Region();
        model.onChange(() -> {
            if (model.unreadable().isEmpty()) {
                unreadable.clear();
            } else {
                unreadable.show(
                        model.unreadable(),
                        () -> Ui.card(
                                "warning", Ui.heading("unreadable"), Ui.text(String.join("\n", model.unreadable()))));
            }
        });
        JPanel content = Ui.column(
                14,
                Ui.column(
                        2,
                        Ui.text(model.me().name(), "title"),
                        Ui.text(tr("settings.account", Words.address(model.me()), model.server()), "muted")),
                unreadable,
                app,
                Ui.card(
                        "card",
                        Ui.heading("settings.backup"),
                        Ui.text(tr("backup.text")),
                        new Flow(Ui.button("backup", this::backUp)),
                        backedUp),
                new Flow(
                        Ui.button("quit", quit),
                        Ui.button("moved", this::follow),
                        Ui.button("delete", () -> delete(deleted))));
        add(Ui.scrolling(Ui.padded(Ui.centred(content, 640), 28, 24, 24, 24)));
    }

    private JComponent themes(Path home) {
        ButtonGroup group = new ButtonGroup();
        Flow options = new Flow();
        for (Theme theme : Theme.values()) {
            options.add(Ui.radio(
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
        JCheckBox box = Ui.check("autostart", autostart.isOn());
        box.addActionListener(event -> {
            boolean wanted = box.isSelected();
            saved.run(Jobs.of(() -> autostart.turn(wanted)), box::setSelected, failure -> {
                box.setSelected(!wanted);
                saved.error(Words.explain(failure));
            });
        });
        return Ui.explained(box);
    }

    void backUp() {
        Field<JPasswordField> first = Field.secret("passphrase").explained();
        Field<JPasswordField> second = Field.secret("passphrase.again");
        Sheet sheet = new Sheet(stage, tr("settings.backup")).with(Ui.text(tr("backup.text")), first, second);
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

    private void save(Sheet sheet, byte[] backup) {
        stage.fileToWrite(tr("settings.backup"), "parley-backup.txt")
                .ifPresent(path -> sheet.feedback()
                        .run(model.saveBackup(Jobs.of(() -> SavedFiles.replace(path, backup))), written -> {
                            sheet.close();
                            backedUp.good(tr("backup.saved", written));
                        }));
    }

    private void follow() {
        Sheet.asking(
                        stage,
                        "moved",
                        Field.line("join.link"),
                        link -> model.perform(client -> client.account().follow(link)),
                        done -> {})
                .open();
    }

    private void delete(Runnable deleted) {
        Function<String, Job<Boolean>> ifConfirmed =
                typed -> typed.strip().equalsIgnoreCase(model.me().email())
                        ? model.deleteAccount()
                        : (done, failed) -> failed.accept(new BadInputException(
                                tr("delete.mismatch", model.me().email())));
        Sheet.asking(stage, "delete", Field.line("delete.email"), ifConfirmed, done -> deleted.run())
                .open();
    }
}
