package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.parley.cli.internal.Main;
import org.parley.client.ClientSettings;
import org.parley.wire.spi.PrivateFiles;

/** The default folder against a real gnome-keyring, on a message bus and in a home folder of the test's own. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Elsewhere the only keystore is the developer's own")
class SystemKeystoreTest extends InWorld {
    private static final String IN_KEYSTORE = "system-keystore";

    private Processes processes;
    private Processes.Started keyring;
    private Path user;
    private Path home;

    @BeforeEach
    void makeUser() throws IOException {
        Tools.need("dbus-daemon", "dbus-send", "gnome-keyring-daemon");
        processes = new Processes(world.folder.resolve("logs"));
        user = PrivateFiles.createFolder(world.folder.resolve("user"));
        home = user.resolve("data/parley");
    }

    @AfterEach
    void logOut() {
        if (processes != null) {
            processes.close();
        }
    }

    private Processes.Started start(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment()
                .putAll(Map.of(
                        "HOME", user.toString(),
                        "XDG_DATA_HOME", user.resolve("data").toString(),
                        "XDG_RUNTIME_DIR", user.toString(),
                        "DBUS_SESSION_BUS_ADDRESS", "unix:path=" + user.resolve("bus"),
                        "PARLEY_BACKUP_PASSPHRASE", "correct horse"));
        return processes.start(builder);
    }

    private Cli parley(Object... arguments) throws Exception {
        return start(parleyCommand(arguments)).finish();
    }

    private List<String> parleyCommand(Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + user,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return command;
    }

    private Cli register(Object... options) throws Exception {
        Stream<String> command = Stream.of(
                "register", "--server", world.servers.link().text(), "--name", "Ada", "--email", World.email("ada"));
        return parley(Stream.concat(Stream.of(options), command).toArray()).ok();
    }

    /** The bus starts no service by itself. */
    private void startBus() throws IOException {
        Path config = Files.writeString(user.resolve("bus.conf"), """
                <busconfig><type>session</type><listen>unix:path=%s</listen><policy context="default">
                <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>
                """.formatted(user.resolve("bus")));
        start(List.of("dbus-daemon", "--nofork", "--config-file=" + config));
        await().atMost(Duration.ofSeconds(30)).until(() -> Files.exists(user.resolve("bus")));
    }

    private void startKeyring(boolean unlocked) throws Exception {
        if (keyring != null) {
            keyring.kill();
        }
        Path password = Files.writeString(user.resolve("password"), "a log-in password");
        keyring = start(List.of(
                "sh",
                "-c",
                "exec gnome-keyring-daemon --foreground --components=secrets $1 <\"$0\"",
                password.toString(),
                unlocked ? "--unlock" : ""));
        await().atMost(Duration.ofSeconds(30))
                .until(() -> askKeyring("aliases/default", "Locked").contains("boolean " + !unlocked));
    }

    private String askKeyring(String path, String property) throws Exception {
        return start(List.of(
                        "dbus-send",
                        "--session",
                        "--print-reply",
                        "--dest=org.freedesktop.secrets",
                        "/org/freedesktop/secrets/" + path,
                        "org.freedesktop.DBus.Properties.Get",
                        "string:org.freedesktop.Secret.Collection",
                        "string:" + property))
                .finish()
                .out();
    }

    private long storedKeys() throws Exception {
        return askKeyring("collection/login", "Items")
                .lines()
                .filter(line -> line.contains("object path"))
                .count();
    }

    private static Optional<String> guardOf(Path folder) {
        return ClientSettings.in(folder).requiredGuard();
    }

    @Test
    void theDefaultFolderOpensOnlyWithTheUnlockedKeystoreAndABackupOutlivesItsLoss() throws Exception {
        startBus();
        startKeyring(true);
        Path backup = user.resolve("backup.txt");
        assertThat(register().err()).doesNotContain("keystore", "level=");
        assertThat(guardOf(home)).hasValue(IN_KEYSTORE);
        parley("identity", "backup", backup).ok();
        // As on a full disk, no file can grow. The pipe is for the output.
        List<String> withoutRoom = new ArrayList<>(List.of("sh", "-c", "(ulimit -f 0; exec \"$@\") 2>&1 | cat", "sh"));
        withoutRoom.addAll(parleyCommand("identity", "show"));
        assertThat(start(withoutRoom).finish().out()).contains(World.email("ada"));

        startKeyring(false);
        assertThat(parley("identity", "show").refused()).contains("locked or cannot be reached");
        assertThat(parley("identity", "restore", backup).refused()).contains("locked or cannot be reached");
        assertThat(home.resolve("vault/damaged")).doesNotExist();
        startKeyring(true);
        assertThat(parley("--home", home, "identity", "show").ok().out()).contains("Ada");

        keyring.kill();
        PrivateFiles.deleteTree(user.resolve("data/keyrings"));
        startKeyring(true);
        assertThat(parley("identity", "show").err()).contains("no longer has", "parley identity restore");
        parley("identity", "restore", backup).ok();
        assertThat(guardOf(home)).hasValue(IN_KEYSTORE);
        assertThat(storedKeys()).isOne();

        parley("identity", "delete", "--yes").ok();
        assertThat(storedKeys()).isZero();
    }

    @Test
    void aKeyLeavesTheDefaultFolderOnceThereIsAKeystoreAndNeverANamedOne() throws Exception {
        assertThat(register().err()).contains("No unlocked keystore").doesNotContain("level=");
        startBus();
        startKeyring(true);

        parley("--home", home, "identity", "show").ok();
        assertThat(guardOf(home)).hasValue("none");
        parley("identity", "show").ok();
        assertThat(guardOf(home)).hasValue(IN_KEYSTORE);
        assertThat(parley("identity", "show").ok().out()).contains("Ada");
        assertThat(storedKeys()).isOne();

        keyring.kill();
        Path copy = Files.move(home, user.resolve("copy"));
        assertThat(parley("--home", copy, "identity", "show").refused()).contains("keystore");
    }

    @Test
    void aBusThatNeverAnswersDoesNotHangTheCommand() throws Exception {
        try (ServerSocketChannel silent = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            silent.bind(UnixDomainSocketAddress.of(user.resolve("bus")));

            assertThat(register().err()).contains("No unlocked keystore");
        }
    }
}
