package org.parley.desktop.internal.answer;

import static org.parley.app.spi.Words.tr;

import java.util.Optional;
import java.util.function.Consumer;
import javax.swing.ButtonGroup;
import javax.swing.JRadioButton;
import org.parley.app.spi.KeyRole;
import org.parley.client.meeting.KeyChoice;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.WindowContent;

/** Asks whether the user holds a key or answers as a guest. Neither is preselected. */
public final class KeyRoleSheet extends ModalSheet {
    private Optional<KeyRole> chosen = Optional.empty();

    private KeyRoleSheet(WindowContent stage, KeyChoice choice, Consumer<KeyRole> send) {
        super(stage, tr("role.title"));
        ButtonGroup group = new ButtonGroup();
        for (KeyRole role : KeyRole.values()) {
            JRadioButton option = Controls.radio(role.key(), group, false, () -> choose(role));
            option.getAccessibleContext().setAccessibleDescription(role.consequenceIn(choice));
            with(Controls.card("card", Controls.styled(option, "strong"), Controls.text(role.consequenceIn(choice))));
        }
        dismissal("back");
        action(
                "answer.send",
                () -> chosen.ifPresentOrElse(
                        role -> {
                            close();
                            send.accept(role);
                        },
                        () -> feedback().error(tr("role.missing"))));
    }

    public static void ask(WindowContent stage, KeyChoice choice, Consumer<KeyRole> send) {
        KeyRoleSheet sheet = new KeyRoleSheet(stage, choice, send);
        sheet.open();
        // An option with the focus looks chosen.
        Controls.focus(sheet, "answer.send");
    }

    private void choose(KeyRole role) {
        chosen = Optional.of(role);
        feedback().good("");
    }
}
