package org.parley.desktop.internal;

import static org.parley.app.spi.Words.tr;

import java.awt.BorderLayout;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import javax.swing.JPanel;
import javax.swing.JSeparator;
import javax.swing.JToggleButton;
import org.parley.app.spi.AppAccounts;
import org.parley.app.spi.AppModel;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Flow;

/** A button for each server, which counts what waits there. With one server it takes no room. */
final class AccountBar extends JPanel {
    private final AppAccounts accounts;
    private final AppModel shown;
    private final Map<AppModel, JToggleButton> buttons = new LinkedHashMap<>();

    AccountBar(AppAccounts accounts, AppModel shown, Consumer<AppModel> chosen) {
        super(new BorderLayout());
        this.accounts = accounts;
        this.shown = shown;
        Flow row = new Flow();
        for (AppModel account : accounts.all()) {
            JToggleButton button = Controls.plain(new JToggleButton());
            button.setName("servers.switch");
            button.addActionListener(event -> chosen.accept(account));
            buttons.put(account, button);
            row.add(button);
        }
        add(Controls.padded(Controls.column(0, row), 6, 14, 6, 12));
        add(new JSeparator(), BorderLayout.SOUTH);
        setVisible(buttons.size() > 1);
    }

    void refresh() {
        buttons.forEach((account, button) -> {
            int count = account.pending();
            String label = accounts.label(account) + (count == 0 ? "" : " (" + count + ")");
            button.setText(label);
            button.getAccessibleContext().setAccessibleName(tr("servers.switch", label));
            button.setSelected(account.equals(shown));
            Controls.styled(button, account.equals(shown) ? "strong" : "");
        });
    }
}
