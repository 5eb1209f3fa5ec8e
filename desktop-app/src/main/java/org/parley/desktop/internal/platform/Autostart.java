package org.parley.desktop.internal.platform;

import static java.util.stream.Collectors.joining;

import com.formdev.flatlaf.util.SystemInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The file that makes the system start the app when this user logs in. */
public record Autostart(Path file, String content) {
    /** Empty if there is no command to start. */
    public static Optional<Autostart> forThisSystem(List<String> command) {
        Path user = Path.of(System.getProperty("user.home"));
        if (command.isEmpty()) {
            return Optional.empty();
        } else if (SystemInfo.isWindows) {
            return Optional.of(windows(folder("APPDATA", user.resolve("AppData/Roaming")), command));
        } else if (SystemInfo.isMacOS) {
            return Optional.of(mac(user, command));
        }
        return Optional.of(linux(folder("XDG_CONFIG_HOME", user.resolve(".config")), command));
    }

    /** An argument is quoted first, and the whole line is then escaped as a string: hence the doubled backslashes. */
    static Autostart linux(Path config, List<String> command) {
        String line = command.stream()
                .map(word -> '"' + word.replaceAll("[\"`$\\\\]", "\\\\$0") + '"')
                .collect(joining(" "))
                .replace("\\", "\\\\")
                .replace("\n", "\\n")
                .replace("%", "%%");
        return new Autostart(
                config.resolve("autostart/parley.desktop"),
                "[Desktop Entry]\nType=Application\nName=Parley\nExec=" + line + "\n");
    }

    static Autostart mac(Path user, List<String> command) {
        String words = command.stream()
                .map(word -> "<string>"
                        + word.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + "</string>")
                .collect(joining());
        return new Autostart(user.resolve("Library/LaunchAgents/org.parley.desktop.plist"), """
                <?xml version="1.0" encoding="UTF-8"?>
                <plist version="1.0"><dict>
                <key>Label</key><string>org.parley.desktop</string>
                <key>ProgramArguments</key><array>%s</array>
                <key>RunAtLoad</key><true/>
                </dict></plist>
                """.formatted(words));
    }

    static Autostart windows(Path appData, List<String> command) {
        String line = command.stream()
                .map(word -> '"' + word.replace("%", "%%") + '"')
                .collect(joining(" "));
        return new Autostart(
                appData.resolve("Microsoft/Windows/Start Menu/Programs/Startup/Parley.cmd"),
                "@chcp 65001 >nul\r\n@start \"\" " + line + "\r\n");
    }

    public boolean isOn() {
        return Files.exists(file);
    }

    /** Returns whether it is on now. */
    public boolean turn(boolean on) throws IOException {
        if (on) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, content);
        } else {
            Files.deleteIfExists(file);
        }
        return isOn();
    }

    private static Path folder(String variable, Path otherwise) {
        return Optional.ofNullable(System.getenv(variable))
                .filter(value -> !value.isBlank())
                .map(Path::of)
                .orElse(otherwise);
    }
}
