package org.parley.desktop.spi;

import static org.parley.app.spi.Words.tr;

import java.awt.GraphicsEnvironment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.swing.SwingUtilities;
import org.parley.api.BadInputException;
import org.parley.app.spi.AppAccounts;
import org.parley.client.ClientSettings;
import org.parley.desktop.internal.MainWindow;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.desktop.internal.platform.Autostart;
import org.parley.desktop.internal.platform.Preferences;
import org.parley.desktop.internal.platform.SingleInstance;

/** Starts the desktop app. */
public final class DesktopApp {
    private DesktopApp() {}

    /** Like the longer form, with the window shown. */
    public static void run(ClientSettings settings, Path home, Optional<String> link, List<String> startCommand) {
        run(settings, home, link, startCommand, false);
    }

    /**
     * Runs the app until the user quits. If it runs on this {@code home} already, hands it the link and returns.
     *
     * @param home where the app keeps its preferences
     * @param link the link that the app was opened with
     * @param startCommand starts the app at log-in; if empty, that is not offered
     * @param hidden whether to start in the tray, if there is one and the app has nothing to ask
     */
    public static void run(
            ClientSettings settings, Path home, Optional<String> link, List<String> startCommand, boolean hidden) {
        if (GraphicsEnvironment.isHeadless()) {
            throw new BadInputException(tr("error.display"));
        }
        run(
                new MainWindow.Setting(
                        settings, home, Autostart.forThisSystem(startCommand), WindowContent::systemPicker),
                link,
                hidden);
    }

    public static void run(MainWindow.Setting setting, Optional<String> link, boolean hidden) {
        try {
            Optional<SingleInstance> claimed = SingleInstance.claim(setting.home(), link);
            if (claimed.isEmpty()) {
                return;
            }
            Optional<AppAccounts> open;
            try (SingleInstance instance = claimed.get()) {
                Preferences preferences = Preferences.load(setting.home());
                MainWindow shell = CompletableFuture.supplyAsync(
                                () -> {
                                    preferences.theme().apply();
                                    MainWindow made = new MainWindow(setting);
                                    made.start(link, hidden);
                                    return made;
                                },
                                SwingUtilities::invokeLater)
                        .join();
                instance.listen(handed -> SwingUtilities.invokeLater(() -> shell.summon(handed)));
                open = shell.awaitEnd();
            }
            // Closing can take a while, and a start meanwhile should get a window of its own.
            open.ifPresent(AppAccounts::close);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
