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
import javax.swing.JViewport;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;
import org.jspecify.annotations.Nullable;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Notifications;
import org.parley.app.spi.Words;
import org.parley.client.ClientSettings;
import org.parley.client.vault.DamagedVaultException;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.Theme;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.desktop.internal.platform.Autostart;
import org.parley.desktop.internal.platform.Tray;

/** The window, from its first appearance until the user quits. */
public final class MainWindow {
    /** What the app is given from outside. */
    public record Setting(
            ClientSettings client, Path home, Optional<Autostart> autostart, WindowContent.FilePicker files) {}

    private final Setting setting;
    private final JFrame frame = new JFrame("Parley");
    private final WindowContent stage;
    private final CompletableFuture<Optional<AppModel>> ended = new CompletableFuture<>();
    private final PropertyChangeListener focusFollower = event -> reveal(event.getNewValue());
    private Optional<Tray> tray = Optional.empty();
    private Optional<AppModel> model = Optional.empty();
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
        Jobs.of(setting.client()::requiredGuard)
                .start(
                        guard -> {
                            if (guard.equals(Optional.of("passphrase"))) {
                                ask(WelcomeScreen.unlock(stage, setting.client(), this::opened, this::failed));
                            } else {
                                WelcomeScreen.open(setting.client())
                                        .start(
                                                found -> opened(setting.client(), found),
                                                failure -> failed(setting.client(), failure));
                            }
                        },
                        failure -> failed(setting.client(), failure));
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
    public Optional<AppModel> awaitEnd() {
        return ended.join();
    }

    /** Blocks until the user has quit and the client is closed. */
    void awaitQuit() {
        ended.join().ifPresent(AppModel::close);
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

    private void opened(ClientSettings settings, Optional<AppModel> found) {
        if (found.isPresent()) {
            enter(found.get(), "");
            return;
        }
        WelcomeScreen entrance = new WelcomeScreen(stage, settings, this::enter);
        linkTaker = entrance::setLink;
        ask(entrance);
        waitingLink.ifPresent(linkTaker);
        waitingLink = Optional.empty();
    }

    private void enter(AppModel opened, String warning) {
        if (ended.isDone()) {
            new Thread(opened::close, "parley-close").start();
            return;
        }
        model = Optional.of(opened);
        MainScreen screen =
                new MainScreen(stage, opened, new SettingsPage(stage, opened, setting, this::quit, this::deleted));
        Notifications news = new Notifications(opened);
        opened.onChange(() -> {
            news.update()
                    .forEach(item -> tray.filter(icon -> !frame.isActive())
                            .ifPresent(icon -> icon.announce(item.title(), item.text())));
            screen.refresh();
            frame.setTitle(screen.pending() == 0 ? "Parley" : "Parley (" + screen.pending() + ")");
        });
        stage.reset(screen);
        screen.refresh();
        opened.connect();
        linkTaker = screen::join;
        waitingLink.ifPresent(linkTaker);
        waitingLink = Optional.empty();
        if (!warning.isEmpty()) {
            ModalSheet sheet = new ModalSheet(stage, tr("welcome.unjoined")).with(Controls.text(warning));
            sheet.action("done", sheet::close);
            sheet.open();
        }
    }

    private void deleted() {
        model.ifPresent(gone -> new Thread(gone::close, "parley-close").start());
        model = Optional.empty();
        frame.setTitle("Parley");
        opened(setting.client(), Optional.empty());
    }

    private void failed(ClientSettings settings, RuntimeException failure) {
        ModalSheet sheet = new ModalSheet(stage, tr("opening.failed")).with(Controls.text(Words.explain(failure)));
        if (failure instanceof DamagedVaultException) {
            sheet.button("restore", () -> WelcomeScreen.restore(stage, settings, this::enter));
        }
        sheet.action("quit", this::quit);
        ask(sheet);
    }

    private void ask(JComponent screen) {
        summon(Optional.empty());
        stage.reset(screen);
    }

    private void closeWindow() {
        if (tray.isEmpty() || model.isEmpty()) {
            quit();
            return;
        }
        frame.setVisible(false);
        if (!toldOfTray) {
            toldOfTray = true;
            tray.get().announce("Parley", tr("tray.stays"));
        }
    }

    private void quit() {
        KeyboardFocusManager.getCurrentKeyboardFocusManager()
                .removePropertyChangeListener("permanentFocusOwner", focusFollower);
        tray.ifPresent(Tray::remove);
        model.ifPresent(open -> open.unsent().stop());
        frame.dispose();
        ended.complete(model);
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
