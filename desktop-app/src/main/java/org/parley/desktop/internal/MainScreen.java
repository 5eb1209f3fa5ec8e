package org.parley.desktop.internal;

import static org.parley.app.spi.Words.tr;

import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Component;
import java.awt.Toolkit;
import java.awt.event.KeyEvent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JSeparator;
import javax.swing.JToggleButton;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import org.parley.app.spi.AppAccounts;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Words;
import org.parley.client.chat.Chat;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.ListAndDetail;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.Paragraph;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.desktop.internal.meeting.MeetingsView;
import org.parley.desktop.internal.people.ChatsView;
import org.parley.desktop.internal.people.FriendsView;
import org.parley.desktop.internal.run.RunsView;

/** Meetings, friends, chats, runs and settings, one at a time, under a bar that counts what waits in each. */
final class MainScreen extends JPanel {
    private final AppModel model;
    private final AppAccounts accounts;
    private final AccountBar accountBar;
    private final SettingsPage settings;
    private final MeetingsView meetings;
    private final FriendsView friends;
    private final ChatsView chats;
    private final RunsView runs;
    private final CardLayout cards = new CardLayout();
    private final JPanel pages = new JPanel(cards);
    private final JPanel bar = Controls.styled(Controls.panel("gap 0", "", ""), "side");
    private final Map<String, JToggleButton> tabs = new LinkedHashMap<>();
    private final Paragraph trouble = Controls.text("");
    private final JButton afresh;
    private final JPanel banner;
    private final JPanel backupPrompt;
    private String page = "tab.meetings";

    MainScreen(
            WindowContent stage,
            AppAccounts accounts,
            AppModel model,
            MainWindow.Setting setting,
            WindowActions window) {
        super(new BorderLayout());
        this.model = model;
        this.accounts = accounts;
        settings = new SettingsPage(stage, accounts, model, setting, window);
        accountBar = new AccountBar(accounts, model, chosen -> {
            accounts.show(chosen);
            window.showAccount();
        });
        afresh = Controls.button("afresh", () -> startAfresh(stage, window));
        banner = Controls.padded(
                Controls.column(
                        0, Controls.styled(Controls.padded(Controls.spread(trouble, afresh), 8, 14, 8, 14), "warning")),
                6,
                8,
                6,
                8);
        chats = new ChatsView(stage, model);
        meetings = new MeetingsView(stage, model, this::openChat, () -> window.join(""));
        friends = new FriendsView(stage, model, this::openChat);
        runs = new RunsView(stage, model, () -> window.join(""));
        bar.setOpaque(true);
        bar.add(Controls.label("Parley", "big accent"), "w 236!, gapleft 20");
        addPage("tab.meetings", meetings, "");
        addPage("tab.friends", friends, "");
        addPage("tab.chats", chats, "");
        addPage("tab.runs", runs, "");
        addPage("tab.settings", settings, "pushx, right");
        trouble.setName("trouble");
        JButton backUp = Controls.button("backup.prompt.do", () -> {
            turnTo("tab.settings");
            settings.backUp();
        });
        JPanel prompt = Controls.panel("gap 12", "[grow, fill][]", "");
        prompt.add(Controls.text(tr("backup.prompt"), "muted"), "wmin 0");
        prompt.add(backUp);
        Controls.padded(prompt, 6, 20, 6, 12);
        add(Controls.column(0, accountBar, bar, new JSeparator(), banner), BorderLayout.NORTH);
        backupPrompt = Controls.column(0, new JSeparator(), prompt);
        add(backupPrompt, BorderLayout.SOUTH);
        add(pages);
        if (model.meetings().isEmpty() && !model.runs().all().isEmpty()) {
            page = "tab.runs";
            cards.show(pages, page);
        }
        Controls.bind(this, WHEN_IN_FOCUSED_WINDOW, shortcut(KeyEvent.VK_N), () -> {
            turnTo("tab.meetings");
            meetings.propose();
        });
        Controls.bind(this, WHEN_IN_FOCUSED_WINDOW, shortcut(KeyEvent.VK_J), () -> window.join(""));
    }

    static KeyStroke shortcut(int key) {
        return KeyStroke.getKeyStroke(key, Toolkit.getDefaultToolkit().getMenuShortcutKeyMaskEx());
    }

    boolean shows(AppModel account) {
        return model.equals(account);
    }

    void openMeeting(String id) {
        turnTo("tab.meetings");
        meetings.choose(id);
    }

    void openRun(String id) {
        turnTo("tab.runs");
        runs.choose(id);
    }

    void refresh() {
        tabs.forEach((key, tab) -> {
            int count = pendingIn(key);
            tab.setText(tr(key) + (count == 0 ? "" : " (" + count + ")"));
            tab.setSelected(key.equals(page));
        });
        accountBar.refresh();
        settings.refresh();
        String state = model.isRevoked()
                ? tr("revoked") + ". " + tr("revoked.text")
                : model.trouble().map(Words::trouble).orElse("");
        String message = (state + "\n" + accounts.warning()).strip();
        afresh.setVisible(model.isRevoked());
        if (!message.equals(trouble.getText())) {
            trouble.say(message);
        }
        banner.setVisible(!message.isEmpty());
        backupPrompt.setVisible(model.needsBackup() && !model.isRevoked());
        Stream.of(meetings, friends, chats, runs).filter(Component::isVisible).forEach(ListAndDetail::refresh);
    }

    /** While a sheet covers this screen it is outside the window, where an open chat does not count as read. */
    @Override
    public void addNotify() {
        super.addNotify();
        SwingUtilities.invokeLater(this::refresh);
    }

    private void startAfresh(WindowContent stage, WindowActions window) {
        ModalSheet sheet = new ModalSheet(stage, tr("afresh.title")).with(Controls.text(tr("afresh.text")));
        sheet.dismissal("back");
        sheet.action("afresh", () -> sheet.feedback().run(accounts.delete(model), done -> window.showAccount()));
        sheet.open();
    }

    private int pendingIn(String key) {
        return switch (key) {
            case "tab.meetings" ->
                (int) model.meetings().stream().filter(AppModel::needsMe).count();
            case "tab.friends" ->
                (int) model.friends().stream().filter(AppModel::needsMe).count();
            case "tab.chats" -> model.chats().stream().mapToInt(Chat::unread).sum();
            case "tab.runs" -> model.runs().pending();
            default -> 0;
        };
    }

    private void addPage(String key, JComponent content, String place) {
        JToggleButton tab = Controls.styled(Controls.captioned(new JToggleButton(), key, () -> turnTo(key)), "tab");
        tabs.put(key, tab);
        bar.add(tab, place);
        pages.add(content, key);
        Controls.bind(this, WHEN_IN_FOCUSED_WINDOW, shortcut(KeyEvent.VK_0 + tabs.size()), () -> {
            turnTo(key);
            Controls.focus(content, null);
        });
    }

    private void turnTo(String key) {
        if (key.equals("tab.friends")) {
            model.lookAtFriends();
        } else if (key.equals("tab.settings")) {
            model.lookAtAccount();
        }
        page = key;
        cards.show(pages, key);
        refresh();
    }

    private void openChat(String id) {
        chats.choose(id);
        turnTo("tab.chats");
        Controls.focus(chats, "chat.message");
    }
}
