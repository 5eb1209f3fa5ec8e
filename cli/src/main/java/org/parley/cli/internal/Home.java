package org.parley.cli.internal;

import java.nio.file.Path;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.internal.PassphraseGuard;

/** The user's folder: their vault, and the protocol jars that they have added. */
final class Home {
    static final String PASSPHRASE = "PARLEY_PASSPHRASE";

    private final Path folder;
    private final Terminal terminal;

    Home(Path folder, Terminal terminal) {
        this.folder = folder;
        this.terminal = terminal;
    }

    static Path byDefault(Terminal terminal) {
        Path user = Path.of(System.getProperty("user.home"));
        Path data;
        if (isWindows()) {
            data = terminal.variable("LOCALAPPDATA").map(Path::of).orElse(user).resolve("Parley");
        } else if (System.getProperty("os.name").startsWith("Mac")) {
            data = user.resolve("Library/Application Support/Parley");
        } else {
            data = terminal.variable("XDG_DATA_HOME")
                    .map(Path::of)
                    .orElse(user.resolve(".local/share"))
                    .resolve("parley");
        }
        return terminal.variable("PARLEY_HOME").map(Path::of).orElse(data);
    }

    static boolean isWindows() {
        return System.getProperty("os.name").startsWith("Windows");
    }

    Path folder() {
        return folder;
    }

    Plugins plugins() {
        return new Plugins(folder.resolve("plugins"));
    }

    Told told() {
        return new Told(folder.resolve("told"));
    }

    Client open() {
        return Client.open(settings(false))
                .orElseThrow(() ->
                        new BadInputException("Nobody is registered in " + folder + ". Run `parley register` first."));
    }

    /** With {@code lock}, a vault that is made now gets a passphrase. One that exists keeps what it has. */
    ClientSettings settings(boolean lock) {
        ClientSettings settings =
                ClientSettings.in(folder).withProtocols(plugins().load());
        Optional<String> guard = settings.requiredGuard();
        if (guard.map(PassphraseGuard.NAME::equals).orElse(lock)) {
            return settings.withGuard(
                    KeyGuard.passphrase(passphrase(PASSPHRASE, "Passphrase for the vault", guard.isEmpty())));
        }
        if (lock) {
            throw new BadInputException(
                    "The vault in " + folder + " was made without a passphrase. Use --lock with a new folder.");
        }
        return settings;
    }

    /** A passphrase from the environment or the keyboard. A new one is typed twice. */
    String passphrase(String variable, String question, boolean isNew) {
        return terminal.variable(variable).orElseGet(() -> {
            String typed = terminal.askSecretly(question + ":")
                    .orElseThrow(() -> new BadInputException(
                            "A passphrase is needed: set " + variable + ", or run this in a terminal."));
            if (isNew && !terminal.askSecretly("Once more:").equals(Optional.of(typed))) {
                throw new BadInputException("The two passphrases differ.");
            }
            return typed;
        });
    }
}
