package org.parley.desktop.internal.platform;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Properties;
import org.parley.desktop.internal.kit.Theme;

/** The app's own choices. They hold nothing private, so they lie outside the vault. */
public record Preferences(Theme theme) {
    private static final String FILE = "desktop.properties";
    private static final String VERSION = "1";

    /** The defaults stand in for a file that is missing, damaged or of another version. */
    public static Preferences load(Path home) {
        Properties stored = new Properties();
        try (InputStream in = Files.newInputStream(home.resolve(FILE))) {
            stored.load(in);
        } catch (IOException | IllegalArgumentException e) {
            stored.clear();
        }
        boolean dark = VERSION.equals(stored.getProperty("version")) && "dark".equals(stored.getProperty("theme"));
        return new Preferences(dark ? Theme.DARK : Theme.LIGHT);
    }

    public Path save(Path home) throws IOException {
        return Files.writeString(
                home.resolve(FILE),
                "version=" + VERSION + "\ntheme=" + theme.name().toLowerCase(Locale.ROOT) + "\n");
    }
}
