package org.parley.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.server.spi.Limit;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Link;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.wiser.Wiser;

/** {@code parley serve} as a process, and {@code parley admin} beside it. */
class OperatorTest {
    @TempDir
    Path folder;

    private Processes processes;
    private Path config;
    private int status;

    @BeforeEach
    void prepare() throws IOException {
        processes = new Processes(folder.resolve("logs"));
        config = folder.resolve("parley.conf");
        status = Processes.freePort();
    }

    @AfterEach
    void stop() {
        processes.close();
    }

    /** As Notepad saves it. */
    private void configure(String... lines) throws IOException {
        Files.writeString(
                config,
                "\uFEFF# Our club\r\ndata = " + folder.resolve("data") + "\r\n\r\nport=0\r\npool = 0\r\n"
                        + String.join("\r\n", lines));
    }

    private Processes.Started serve(String... lines) throws IOException {
        configure(lines);
        return processes.parley("serve", "--config", config, "--status", status).awaitSaying("Give users the link");
    }

    private Cli admin(Object... arguments) {
        return Cli.run(
                Map.of("PARLEY_CONFIG", config.toString()),
                Stream.concat(Stream.of("admin"), Stream.of(arguments)).toArray());
    }

    private String link() throws IOException {
        return Files.readString(folder.resolve("data/server.link")).strip();
    }

    private Cli register(String device, String name, String link, String... more) {
        return Cli.in(
                folder.resolve(device),
                Stream.concat(
                                Stream.of("register", "--server", link, "--name", name, "--email", World.email(name)),
                                Stream.of(more))
                        .toArray());
    }

    @Test
    void aClubConfirmsAddressesRevokesReadmitsRotatesAndBacksUpWhileItsLogStaysClean() throws Exception {
        Wiser inbox = Wiser.create(SMTPServer.port(0).bindAddress(InetAddress.getLoopbackAddress()));
        inbox.start();
        Processes.Started server = serve(
                "smtp = smtp://127.0.0.1:" + inbox.getServer().getPortAllocated(),
                "mail-from = \"Club <club@example.org>\"",
                "log_format = JSON");
        List<String> secrets = new ArrayList<>(List.of(
                "example.org",
                "zelda",
                "yusuf",
                link().substring(20),
                Link.parse(link()).secret().hex()));
        TriConsumer confirm = (device, name, link) -> {
            assertThat(register(device, name, link).refused()).contains("--code");
            String code = new String(
                            inbox.getMessages()
                                    .get(inbox.getMessages().size() - 1)
                                    .getData(),
                            UTF_8)
                    .replaceFirst("(?s).*Your code is (\\d+) (\\d+).*", "$1$2");
            secrets.add(code);
            assertThat(register(device, name, link, "--code", "0").refused()).contains("wrong");
            register(device, name, link, "--code", code).ok();
        };
        confirm.accept("zelda", "zelda", link());
        confirm.accept("yusuf", "yusuf", link());
        Cli.in(folder.resolve("zelda"), "friends", "add", "yusuf@example.org").ok();
        assertThat(Cli.in(folder.resolve("yusuf"), "friends", "list", "--json")
                        .ok()
                        .out())
                .contains("\"confirmed\":true");
        assertThat(admin("list").ok().out()).containsPattern("yusuf@example.org +yusuf +confirmed");
        assertThat(admin("usage", "--json").json().getAsJsonObject("accounts").keySet())
                .containsExactly("zelda@example.org");

        Processes.Started agent =
                processes.parley("--home", folder.resolve("yusuf"), "agent").awaitSaying("Online");
        admin("revoke", "Yusuf@Example.org").ok();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> Files.readString(agent.err()).contains("revoked"));
        assertThat(Cli.in(folder.resolve("yusuf"), "sync").err()).contains("revoked");
        assertThat(register("yusuf", "yusuf", link()).err()).contains("revoked", "delete that identity first");
        Cli.in(folder.resolve("yusuf"), "identity", "delete", "--yes").ok();
        confirm.accept(
                "new-phone",
                "yusuf",
                admin("readmit", "yusuf@example.org").ok().out().strip());
        assertThat(Cli.in(folder.resolve("zelda"), "friends", "list").ok().out())
                .contains("keys have changed");

        String old = link();
        admin("rotate").ok();
        assertThat(register("x", "xena", old).err()).contains("not valid here");
        assertThat(register("x", "xena", link()).refused()).contains("--code");
        Path backup = Path.of(admin("backup", folder).ok().out().strip());
        assertThat(Files.getPosixFilePermissions(backup)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(admin("restore", backup).err()).contains("overwrites nothing");

        assertThat(Tools.get(status, "/ready").body()).isEqualTo("ready\n");
        assertThat(Tools.get(status, "/metrics").body())
                .contains(
                        "parley_events_total{event=\"account_registered\"} 3.0",
                        "parley_calls_total{operation=\"append\",outcome=\"ok\",server=\"relay\"}",
                        "jvm_memory_used_bytes")
                .doesNotContain(secrets);
        server.process().destroy();
        String log = server.finish().err();
        inbox.stop();
        assertThat(log).doesNotContain(secrets);
        assertThat(log.lines()
                        .map(line ->
                                Cli.parse(line).getAsJsonObject().get("message").getAsString()))
                .contains("The relay listens")
                .endsWith("Stopped");
    }

    private interface TriConsumer {
        void accept(String device, String name, String link);
    }

    @Test
    void aDiskThatTakesNoMoreGivesErrorsAndNoAcknowledgementAndAllRecovers() throws Exception {
        Tools.need("prlimit");
        String pid = String.valueOf(serve().process().pid());
        try (Client ada =
                Client.register(ClientSettings.in(folder.resolve("ada")), link(), "ada", World.email("ada"))) {
            register("ben", "ben", link()).ok();
            String chat = ada.chats().startGroup("Rowers", World.emails("ben")).id();

            // The kernel then refuses all that the server would write, as it does on a full disk.
            processes
                    .start(new ProcessBuilder("prlimit", "--pid", pid, "--fsize=1:"))
                    .finish()
                    .ok();

            assertThat(ada.chats().send(chat, "kept")).isFalse();
            assertThat(register("cy", "cy", link()).err()).contains("store is not available");
            assertThat(Cli.in(folder.resolve("ben"), "chat", "list").ok().out()).contains("Rowers");
            assertThat(Tools.get(status, "/ready").statusCode()).isEqualTo(503);
            assertThat(RelayStore.entries(folder.resolve("data/relay"), chat)).hasSize(1);

            processes
                    .start(new ProcessBuilder("prlimit", "--pid", pid, "--fsize=unlimited:"))
                    .finish()
                    .ok();
            ada.sync();
            register("cy", "cy", link()).ok();
            assertThat(RelayStore.entries(folder.resolve("data/relay"), chat)).hasSize(2);
            assertThat(Tools.get(status, "/ready").statusCode()).isEqualTo(200);
        }
    }

    @Test
    void linksNameThePublicAddressesAndAFlagBeatsAVariableBeatsTheFile() throws IOException {
        configure(
                "public-host = file.example.org",
                "public-port = 1000",
                "limit = storage-mib=5",
                "limit = connections=7");
        processes.environment.putAll(
                Map.of("PARLEY_PUBLIC_HOST", "variable.example.org", "PARLEY_PUBLIC_PORT", "2000"));

        processes.parley("serve", "--config", config, "--public-port", 3000).awaitSaying("Give users the link");

        assertThat(Link.parse(link()).relays()).containsExactly(new Address("variable.example.org", 3000));
        assertThat(Link.parse(link()).keyserver()).isEqualTo(new Address("variable.example.org", 3001));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            prot = hunter2                            | line 6: there is no setting prot
            hunter2                                   | line 6: expected a setting
            pool = 1                                  | pool is set twice
            smtp-password = hunter2  # from Ben       | line 6: a comment needs a line of its own
            smtp-password = "hunter2" # or "hunter3"  | line 6: a comment needs a line of its own
            smtp-user = # to do                       | line 6: a comment needs a line of its own
            mongo-ca = ca.pem ; ours                  | line 6: a comment needs a line of its own
            mongo-file = "room #2.uri"                | Cannot read room #2.uri:
            mongo-file = room#2.uri                   | Cannot read room#2.uri:
            mongo-file = ~/mongo.uri                  | line 6: only a shell knows what ~ stands for
            public-port = many                        | --public-port
            public-host = https://example.org         | without a scheme
            bind = 0.0.0.0                            | give --public-host
            limit = conections=5                      | There are connections,
            limit = connections=0                     | must be from 1
            keep-ended = 1y                           | number of days
            registration = closed                     | --registration
            email-domain = a b                        | not an e-mail domain
            smtp = smtp://127.0.0.1                   | set mail-from
            smtp-password = hunter2                   | no mail server
            unsubscribe-url = https://example.org/u   | no mail server
            mongo = mongodb://u:hunter2@db.example.org | tls=true
            mongo = u:hunter2@127.0.0.1               | not a MongoDB URI
            mongo-file = missing.uri                  | no such file
            status = somewhere                        | HOST:PORT
            """)
    void aWrongSettingIsNamedBeforeAnythingStarts(String line, String complaint) throws IOException {
        configure(line);

        assertThat(Cli.run(Map.of(), "serve", "--config", config).refused())
                .contains(complaint)
                .doesNotContain("hunter2");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "serve,--mongo,mongodb://u:hunter2@127.0.0.1",
        "serve,--smtp-password,hunter2",
        "relay,--enrol,parley://join/hunter2",
        "relay,--mango,mongodb://u:hunter2@127.0.0.1"
    })
    void aSecretAmongTheArgumentsIsRefusedAndNotEchoed(String command, String flag, String secret) {
        assertThat(Cli.run(Map.of(), command, "--data", folder, flag, secret).refused())
                .contains(flag)
                .doesNotContain("hunter2");
    }

    @Test
    void aKeyserverSplitOffKeepsItsAuthorityAndServeRefusesOneThatRanAlone() throws IOException {
        Path backup = folder.resolve("backup.zip");
        Link before;
        try (World world = new World(folder.resolve("club"))) {
            before = world.servers.link();
            Cli.run(Map.of(), "admin", "backup", "--data", world.folder.resolve("servers"), backup)
                    .ok();
        }
        Path keys = folder.resolve("keys");
        Cli.run(Map.of(), "admin", "restore", "--only", "keyserver", "--data", keys, backup)
                .ok();

        processes
                .parley("keyserver", "--data", keys, "--port", 0, "--pool", 0, "--relay", "127.0.0.1:1")
                .awaitSaying("Keyserver at");

        assertThat(Link.parse(Files.readString(keys.resolve("server.link"))).authority())
                .isEqualTo(before.authority());
        assertThat(Cli.run(Map.of(), "serve", "--data", keys.resolve("keyserver"), "--port", 0)
                        .refused())
                .contains("ran alone");
    }

    @Test
    void aDamagedBackupRestoresNothing() throws IOException {
        new World(folder).close();
        Path backup = folder.resolve("backup.zip");
        Cli.run(Map.of(), "admin", "backup", "--data", folder.resolve("servers"), backup)
                .ok();
        byte[] whole = Files.readAllBytes(backup);
        byte[] flipped = whole.clone();
        flipped[whole.length / 2] ^= 1;

        for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, whole.length - 30), new byte[0])) {
            assertThat(Cli.run(
                                    Map.of(),
                                    "admin",
                                    "restore",
                                    "--data",
                                    folder.resolve("new"),
                                    Files.write(backup, damaged))
                            .refused())
                    .contains("is damaged");
            assertThat(folder.resolve("new")).isEmptyDirectory();
        }
    }

    @Test
    void theManualStatesEveryLimitWithItsDefault() {
        for (Limit limit : Limit.values()) {
            assertThat(Cli.ROOT.resolve("docs/operations.md"))
                    .content(UTF_8)
                    .containsPattern(
                            String.format(Locale.ROOT, "\\| %,d \\| `%s` \\|", limit.byDefault(), limit.label()));
        }
    }
}
