package org.parley.cli.internal.user;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.Plugins;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.spi.PassphraseGuard;

/** The user's folder: their vault, and the protocol jars that they have added. */
public final class Home {
    static final String PASSPHRASE = "PARLEY_PASSPHRASE";

    private final Path folder;
    private final boolean isDefault;
    private final Terminal terminal;

    private Home(Path folder, boolean isDefault, Terminal terminal) {
        this.isDefault = isDefault;
        this.folder = folder;
        this.terminal = terminal;
    }

    /** The folder that the user has named, by flag or variable, or else the platform's. */
    static Home of(Optional<Path> flag, Terminal terminal) {
        Optional<Path> named = flag.or(() -> terminal.variable("PARLEY_HOME").map(Path::of));
        return new Home(named.orElseGet(() -> byDefault(terminal)), named.isEmpty(), terminal);
    }

    private static Path byDefault(Terminal terminal) {
        Path user = Path.of(System.getProperty("user.home"));
        Path data;
        if (Terminal.isWindows()) {
            data = terminal.variable("LOCALAPPDATA").map(Path::of).orElse(user).resolve("Parley");
        } else if (System.getProperty("os.name").startsWith("Mac")) {
            data = user.resolve("Library/Application Support/Parley");
        } else {
            data = terminal.variable("XDG_DATA_HOME")
                    .map(Path::of)
                    .orElse(user.resolve(".local/share"))
                    .resolve("parley");
        }
        return data;
    }

    public Path folder() {
        return folder;
    }

    /**
     * The command that starts {@code program} on this folder at log-in, which lacks this shell's variables. The default
     * folder is never named with {@code --home}, since that would keep its key out of the keystore.
     */
    public List<String> startCommand(List<String> program, String... arguments) {
        List<String> command = new ArrayList<>(program);
        if (!isDefault) {
            command.addAll(List.of("--home", folder.toAbsolutePath().toString()));
        } else if (!Terminal.isWindows() && !System.getProperty("os.name").startsWith("Mac")) {
            terminal.variable("XDG_DATA_HOME")
                    .ifPresent(data -> command.addAll(
                            0, List.of("env", "XDG_DATA_HOME=" + Path.of(data).toAbsolutePath())));
        }
        command.addAll(List.of(arguments));
        return command;
    }

    public Plugins plugins() {
        return new Plugins(folder.resolve("plugins"));
    }

    AnnouncedEndings told() {
        return new AnnouncedEndings(folder.resolve("told"));
    }

    public Client open() {
        return Client.open(settings(false))
                .orElseThrow(() ->
                        new BadInputException("Nobody is registered in " + folder + ". Run `parley register` first."));
    }

    /** With {@code lock}, a vault that is made now gets a passphrase. One that exists keeps what it has. */
    public ClientSettings settings(boolean lock) {
        ClientSettings settings = settingsWithoutPassphrase();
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

    /** A vault that has lost its header may have had a passphrase, which a restore must not drop in silence. */
    ClientSettings settingsForRestore(boolean lock) {
        if (lock || !ClientSettings.in(folder).hasLostGuard()) {
            return settings(lock);
        } else if (terminal.variable(PASSPHRASE).isPresent()) {
            return settings(true);
        }
        Optional<String> answer =
                terminal.ask("The damaged vault is replaced by a new one. Lock that with a passphrase? [Y/n]");
        if (answer.filter(typed -> !typed.strip().matches("(?i)no?")).isPresent()) {
            return settings(true);
        }
        terminal.say("The new vault has no passphrase, even if the damaged one had. To have one, restore into a new"
                + " folder with --lock.");
        return settings(false);
    }

    /** A folder that the user has named stays portable: its key is never moved into the system's keystore. */
    public ClientSettings settingsWithoutPassphrase() {
        ClientSettings settings =
                ClientSettings.in(folder).withProtocols(plugins().load());
        SystemKeystore keystore = new SystemKeystore(hasDisplay());
        if (isDefault) {
            JnaLibrary.keepIn(folder.resolve("native"));
            return settings.withKeystoreIfAvailable(keystore);
        }
        return settings.requiredGuard().equals(Optional.of(SystemKeystore.NAME))
                ? settings.withGuard(keystore)
                : settings;
    }

    /** Warns, after a vault was set up, if the default folder has had to keep its own key. */
    void warnIfKeyIsInFolder() {
        if (isDefault
                && ClientSettings.in(folder)
                        .requiredGuard()
                        .equals(Optional.of(KeyGuard.none().name()))) {
            terminal.say("No unlocked keystore was found, so until there is one, whoever can read " + folder
                    + " can read your answers.");
        }
    }

    private boolean hasDisplay() {
        return System.getProperty("os.name").startsWith("Mac")
                ? terminal.variable("SSH_CONNECTION").isEmpty()
                : terminal.variable("DISPLAY")
                        .or(() -> terminal.variable("WAYLAND_DISPLAY"))
                        .isPresent();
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
