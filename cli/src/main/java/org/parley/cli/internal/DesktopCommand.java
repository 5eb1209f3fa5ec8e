package org.parley.cli.internal;

import static java.util.stream.Collectors.joining;
import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.cli.internal.user.Home;
import org.parley.cli.internal.user.Subcommand;
import org.parley.client.ClientSettings;
import org.parley.client.text.spi.Texts;
import org.parley.desktop.spi.DesktopApp;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "desktop", description = "Open the app.", footer = EXAMPLE + "desktop")
final class DesktopCommand extends Subcommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "LINK", description = "A server's, meeting's or run's link to open.")
    @Nullable
    String link;

    @Option(names = "--hidden", description = "Start in the tray, where there is one.")
    boolean hidden;

    @Override
    public void run() {
        Home home = home();
        open(
                home.settingsWithoutPassphrase(),
                home.folder(),
                Optional.ofNullable(link).map(UserFiles::link),
                startCommand(home),
                hidden);
    }

    /** Runs the app, in the user's own language, until they quit. */
    static void open(
            ClientSettings settings, Path home, Optional<String> link, List<String> startCommand, boolean hidden) {
        Texts.speak(null);
        DesktopApp.run(settings, home, link, startCommand, hidden);
    }

    /** The command that starts this same app on this same folder at log-in. */
    private static List<String> startCommand(Home home) {
        String packaged = System.getProperty("jpackage.app-path");
        if (packaged != null) {
            return home.startCommand(List.of(packaged), "--hidden");
        }
        String java = Path.of(System.getProperty("java.home"), "bin", Terminal.isWindows() ? "javaw.exe" : "java")
                .toString();
        String classes = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> new File(entry).getAbsolutePath())
                .collect(joining(File.pathSeparator));
        return home.startCommand(List.of(java, "-cp", classes, Main.class.getName()), "desktop", "--hidden");
    }
}
