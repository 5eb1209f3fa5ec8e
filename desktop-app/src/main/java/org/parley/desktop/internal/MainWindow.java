package org.parley.desktop.internal;

import static org.parley.app.spi.Words.tr;

import com.formdev.flatlaf.util.SystemInfo;
import com.formdev.flatlaf.util.UIScale;
import java.awt.Component;
import java.awt.Desktop;
import java.awt.Dimension;
import java.awt.Frame;
import java.awt.GraphicsEnvironment;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.desktop.AppReopenedListener;
import java.awt.event.KeyEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.beans.PropertyChangeListener;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JTextField;
import javax.swing.JViewport;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;
import org.jspecify.annotations.Nullable;
import org.parley.app.spi.AppAccounts;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Notifications;
import org.parley.app.spi.UiJob;
import org.parley.app.spi.Words;
import org.parley.client.AccountFolders;
import org.parley.client.ClientSettings;
import org.parley.client.vault.DamagedVaultException;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.Theme;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.desktop.internal.platform.Autostart;
import org.parley.desktop.internal.platform.Tray;

/** The window, from its first appearance until the user quits. */
public final class MainWindow implements WindowActions {
    /** What the app is given from outside. */
    public record Setting(
            ClientSettings client, Path home, Optional<Autostart> autostart, WindowContent.FilePicker files) {}

    private final Setting setting;
    private final JFrame frame = new JFrame("Parley");
    private final WindowContent stage;
    private final CompletableFuture<Optional<AppAccounts>> ended = new CompletableFuture<>();
    private final PropertyChangeListener focusFollower = event -> reveal(event.getNewValue());
    private Optional<Tray> tray = Optional.empty();
    private Optional<AppAccounts> accounts = Optional.empty();
    private Optional<MainScreen> main = Optional.empty();
    private Optional<String> waitingLink = Optional.empty();
    private Consumer<String> linkTaker = link -> waitingLink = Optional.of(link);
    private boolean toldOfTray;

    public MainWindow(Setting setting) {
        this.setting = setting;
        stage = new WindowContent(setting.files());
    }

    public void start(Optional<String> link, boolean hidden) {
        waitingLink = link;
        frame.setContentPane(stage);
        frame.setIconImages(Stream.of(16, 32, 64, 256).map(Theme::logo).toList());
        Rectangle screen = GraphicsEnvironment.getLocalGraphicsEnvironment().getMaximumWindowBounds();
        frame.setSize(Math.min(screen.width, UIScale.scale(1120)), Math.min(screen.height, UIScale.scale(780)));
        frame.setMinimumSize(
                new Dimension(Math.min(screen.width, UIScale.scale(940)), Math.min(screen.height, UIScale.scale(600))));
        frame.setLocationRelativeTo(null);
        frame.setDefaultCloseOperation(WindowConstants.DO_NOTHING_ON_CLOSE);
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent event) {
                closeWindow();
            }
        });
        Controls.bind(stage, JComponent.WHEN_IN_FOCUSED_WINDOW, MainScreen.shortcut(KeyEvent.VK_Q), this::quit);
        KeyboardFocusManager.getCurrentKeyboardFocusManager()
                .addPropertyChangeListener("permanentFocusOwner", focusFollower);
        stage.reset(Controls.hint("opening"));
        frame.setVisible(!hidden);
        tray = Tray.install(() -> summon(Optional.empty()), this::quit);
        if (tray.isEmpty() || link.isPresent()) {
            frame.setVisible(true);
        }
        AccountFolders folders = new AccountFolders(setting.client(), setting.home());
        Jobs.of(() -> folders.names().stream().anyMatch(folders::isLocked))
                .start(
                        locked -> {
                            if (locked) {
                                ask(WelcomeScreen.unlock(stage, folders, this::opened));
                            } else {
                                Jobs.accountsIn(folders).start(this::opened, this::failed);
                            }
                        },
                        this::failed);
        if (SystemInfo.isMacOS) {
            followMacEvents();
        }
    }

    /** Brings the window to the front, with the link that another start was given. */
    public void summon(Optional<String> link) {
        if (!ended.isDone()) {
            frame.setVisible(true);
            frame.setState(Frame.NORMAL);
            frame.toFront();
            link.ifPresent(linkTaker);
        }
    }

    /** Blocks until the user has quit. */
    public Optional<AppAccounts> awaitEnd() {
        return ended.join();
    }

    /** Blocks until the user has quit and the client is closed. */
    void awaitQuit() {
        ended.join().ifPresent(AppAccounts::close);
    }

    private void followMacEvents() {
        Desktop desktop = Desktop.getDesktop();
        desktop.setOpenURIHandler(event -> SwingUtilities.invokeLater(
                () -> summon(Optional.of(event.getURI().toString()))));
        desktop.addAppEventListener((AppReopenedListener) event -> summon(Optional.empty()));
        desktop.setQuitHandler((event, response) -> {
            quit();
            Jobs.of(() -> {
                        awaitQuit();
                        return true;
                    })
                    .start(closed -> response.performQuit(), failure -> response.performQuit());
        });
    }

    private void opened(AppAccounts found) {
        if (ended.isDone()) {
            new Thread(found::close, "parley-close").start();
            return;
        }
        accounts = Optional.of(found);
        found.forEach(this::follow);
        showAccount();
    }

    /** Every account stays online and notifies, whichever is shown. */
    private void follow(AppModel account) {
        if (ended.isDone()) {
            return;
        }
        Notifications news = new Notifications(account);
        account.onChange(() -> {
            news.update()
                    .forEach(item -> tray.filter(icon -> !frame.isActive())
                            .ifPresent(icon -> icon.announce(item.title(), item.text())));
            refresh();
        });
        account.connect();
    }

    private void refresh() {
        main.ifPresent(MainScreen::refresh);
        int pending = accounts.orElseThrow().all().stream()
                .mapToInt(AppModel::pending)
                .sum();
        frame.setTitle(pending == 0 ? "Parley" : "Parley (" + pending + ")");
    }

    @Override
    public void showAccount() {
        AppAccounts all = accounts.orElseThrow();
        Optional<AppModel> shown = all.shown();
        if (shown.isEmpty()) {
            main = Optional.empty();
            if (!all.failures().isEmpty()) {
                failed(all.failures().get(0));
                return;
            }
            WelcomeScreen entrance = new WelcomeScreen(stage, all, this::entered);
            linkTaker = entrance::setLink;
            ask(entrance);
        } else if (main.filter(screen -> screen.shows(shown.get())).isEmpty()) {
            main = Optional.of(new MainScreen(stage, all, shown.get(), setting, this));
            stage.reset(main.get());
            Controls.focus(stage, "tab.meetings");
            linkTaker = this::join;
        }
        refresh();
        waitingLink.ifPresent(linkTaker);
        waitingLink = Optional.empty();
    }

    /** Asks even if the link is given: any web page can make the system open one. */
    @Override
    public void join(String link) {
        AppAccounts all = accounts.orElseThrow();
        if (AppAccounts.isPersonalLink(link)) {
            PersonalLinkSheets.use(stage, all, link, this::entered);
            return;
        }
        LabelledField<JTextField> field = LabelledField.line("join.link");
        field.control().setText(link);
        field.control().setCaretPosition(0);
        ModalSheet.asking(
                        stage,
                        "join",
                        field,
                        text -> following(all, text),
                        found -> found.ifPresentOrElse(Runnable::run, () -> addServer(field.text())))
                .open();
    }

    /** Follows a link, and reports how to show where it has led, or nothing if the user has no account there. */
    private UiJob<Optional<Runnable>> following(AppAccounts all, String link) {
        return (done, failed) -> {
            if (AppAccounts.isRunLink(link)) {
                all.accept(link)
                        .start(
                                found -> done.accept(found.map(invited -> () -> screenOf(invited.account())
                                        .openRun(invited.run().id()))),
                                failed);
            } else {
                all.join(link)
                        .start(
                                found -> done.accept(found.map(joined -> () -> screenOf(joined.account())
                                        .openMeeting(joined.meeting().id()))),
                                failed);
            }
        };
    }

    private MainScreen screenOf(AppModel account) {
        accounts.orElseThrow().show(account);
        showAccount();
        return main.orElseThrow();
    }

    @Override
    public void addServer(String link) {
        WelcomeScreen sheet = new WelcomeScreen(stage, accounts.orElseThrow(), this::entered);
        sheet.open();
        if (!link.isEmpty()) {
            sheet.setLink(link);
        }
    }

    private void entered(Optional<RuntimeException> unjoined) {
        if (ended.isDone()) {
            return;
        }
        showAccount();
        unjoined.ifPresent(failure -> {
            ModalSheet sheet =
                    new ModalSheet(stage, tr("welcome.unjoined")).with(Controls.text(Words.explain(failure)));
            sheet.action("done", sheet::close);
            sheet.open();
        });
    }

    private void failed(RuntimeException failure) {
        linkTaker = link -> waitingLink = Optional.of(link);
        ModalSheet sheet = new ModalSheet(stage, tr("opening.failed")).with(Controls.text(Words.explain(failure)));
        if (failure instanceof DamagedVaultException) {
            sheet.button("restore", () -> WelcomeScreen.restore(stage, accounts.orElseThrow(), this::entered));
        }
        sheet.action("quit", this::quit);
        ask(sheet);
    }

    private void ask(JComponent screen) {
        summon(Optional.empty());
        stage.reset(screen);
    }

    private void closeWindow() {
        if (tray.isEmpty() || main.isEmpty()) {
            quit();
            return;
        }
        frame.setVisible(false);
        if (!toldOfTray) {
            toldOfTray = true;
            tray.get().announce("Parley", tr("tray.stays"));
        }
    }

    @Override
    public void quit() {
        KeyboardFocusManager.getCurrentKeyboardFocusManager()
                .removePropertyChangeListener("permanentFocusOwner", focusFollower);
        tray.ifPresent(Tray::remove);
        accounts.ifPresent(
                open -> open.all().forEach(account -> account.unsent().stop()));
        frame.dispose();
        ended.complete(accounts);
    }

    /** Swing does not scroll to a control that Tab has reached. */
    private static void reveal(@Nullable Object focused) {
        if (focused instanceof JComponent control) {
            Component whole = control.getParent() instanceof JViewport viewport ? viewport.getParent() : control;
            if (whole.getParent() instanceof JComponent parent) {
                parent.scrollRectToVisible(whole.getBounds());
            }
        }
    }
}
