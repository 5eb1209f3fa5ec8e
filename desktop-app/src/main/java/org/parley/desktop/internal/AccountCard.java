package org.parley.desktop.internal;

import static org.parley.app.spi.Words.tr;

import java.awt.BorderLayout;
import java.util.List;
import javax.swing.JCheckBox;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Words;
import org.parley.client.account.Account;
import org.parley.client.account.MailStatus;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;

/** Who the user is on this server: their name, their address and its confirmation, and mail about meetings. */
final class AccountCard extends JPanel {
    private final WindowContent stage;
    private final AppModel model;
    private final Region who = new Region();
    private final Region mail = new Region();
    private final Feedback feedback = new Feedback();

    AccountCard(WindowContent stage, AppModel model, Runnable addServer) {
        super(new BorderLayout());
        this.stage = stage;
        this.model = model;
        setOpaque(false);
        add(Controls.column(
                10,
                who,
                new Flow(Controls.button("rename", this::rename), Controls.button("servers.add", addServer)),
                mail,
                feedback));
    }

    void refresh() {
        who.show(
                List.of(model.me(), model.server()),
                () -> Controls.column(
                        2,
                        Controls.text(model.me().name(), "title"),
                        Controls.text(tr("settings.account", Words.address(model.me()), model.server()), "muted")));
        MailStatus status = model.mail().orElse(MailStatus.NOT_OFFERED);
        switch (status) {
            case NOT_OFFERED -> mail.clear();
            case UNCONFIRMED ->
                mail.show(
                        status,
                        () -> Controls.card(
                                "card",
                                Controls.text(tr("confirm.hint")),
                                new Flow(Controls.button("confirm", this::confirm))));
            case ON, OFF -> mail.show(status, () -> Controls.card("card", mailSwitch(status == MailStatus.ON)));
        }
    }

    private JPanel mailSwitch(boolean on) {
        JCheckBox box = Controls.check("settings.mail", on);
        box.addActionListener(event -> {
            // The box changes once the server has agreed.
            box.setSelected(on);
            feedback.run(model.changeAccount(account -> account.wantMail(!on)), done -> {});
        });
        return Controls.explained(box);
    }

    private void rename() {
        LabelledField<JTextField> name = LabelledField.line("welcome.name");
        name.control().setText(model.me().name());
        name.control().selectAll();
        ModalSheet.asking(
                        stage,
                        "rename",
                        name,
                        typed -> model.changeAccount(account -> account.rename(typed)),
                        done -> {})
                .open();
    }

    private void confirm() {
        feedback.run(model.changeAccount(Account::requestCode), sent -> {
            if (!model.me().confirmed()) {
                ModalSheet.asking(
                                stage,
                                "confirm",
                                LabelledField.line("code"),
                                code -> model.changeAccount(account -> account.confirm(code)),
                                done -> {})
                        .open();
            }
        });
    }
}
