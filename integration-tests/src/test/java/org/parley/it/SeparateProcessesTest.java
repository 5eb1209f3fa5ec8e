package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged program, with every server and every command a process of its own. */
class SeparateProcessesTest {
    private static final List<String> NAMES = List.of("ada", "ben", "cleo");
    private static final List<String> RANKINGS =
            List.of("quince\nmedlar\ndamson\n", "loquat\nmedlar\nquince\n", "medlar\ndamson\n");
    private static final List<String> WORDS = List.of("quince", "medlar", "damson", "loquat");

    @TempDir
    Path folder;

    private Processes clients;
    private Processes servers;
    private int relayPort;
    private int keyserverPort;

    @BeforeEach
    void prepare() throws IOException {
        clients = new Processes(folder.resolve("client-logs"));
        servers = new Processes(folder.resolve("servers/logs"));
        relayPort = Processes.freePort();
        keyserverPort = Processes.freePort();
    }

    @AfterEach
    void endProcesses() {
        clients.close();
        servers.close();
    }

    @Test
    void usersWhoAreNeverOnlineTogetherFinishWhileEveryKindOfProcessIsKilled() throws Exception {
        Processes.Started keyserver = startKeyserver();
        Processes.Started relay = startRelay();
        String id = registerAndStart();
        user("ben", "run", "join", id, "--input", input(1)).ok();

        keyserver.kill();
        relay.kill();
        Cli offline = user("ada", "sync");
        assertThat(offline.exit()).isEqualTo(1);
        assertThat(offline.err()).contains("Cannot reach the relay", "Nothing is lost");
        relay = startRelay();
        startKeyserver();
        user("cleo", "run", "join", id, "--input", input(2)).ok();

        int kills = 0;
        for (int round = 0; !allDone(id); round++) {
            assertThat(round).isLessThan(30);
            for (String name : NAMES) {
                if (kills < 3 && stateOf(name, id).equals("your-turn")) {
                    // Killed as soon as the first of its steps is stored, whatever it is doing then.
                    int before = entriesOf(id);
                    Processes.Started agent = clients.parley("--home", folder.resolve(name), "agent");
                    await().atMost(Duration.ofSeconds(90))
                            .pollInterval(Duration.ofMillis(10))
                            .until(() -> entriesOf(id) > before);
                    relay.kill();
                    agent.kill();
                    kills++;
                    relay = startRelay();
                }
                user(name, "sync").ok();
            }
        }

        assertThat(kills).isEqualTo(3);
        for (String name : NAMES) {
            assertThat(user(name, "run", "show", id, "--json").json().get("result"))
                    .isEqualTo(Cli.parse("{score: 2, winners: [medlar]}"));
        }
        servers.close();
        World.assertNowhere(folder.resolve("servers"), WORDS);
    }

    @Test
    void theDemoTellsItsStoryAndLeavesNothingBehind() throws Exception {
        org.junit.jupiter.api.Assumptions.assumeTrue(
                Files.isExecutable(Path.of("/bin/sh")), "The launcher needs a POSIX shell.");
        Path scratch = Files.createDirectory(folder.resolve("tmp"));
        ProcessBuilder launcher =
                new ProcessBuilder(Cli.ROOT.resolve("parley").toString(), "demo").directory(scratch.toFile());
        launcher.environment().put("PARLEY_JAVA_OPTS", "-Djava.io.tmpdir=" + scratch);

        Cli demo = clients.start(launcher).finish().ok();

        assertThat(demo.out()).contains("Agreed time: Thu 16:00", "Score: 2", "found 0 times");
        assertThat(demo.err()).contains("Cleo's client stops", "Both are back").doesNotContain("Exception");
        assertThat(scratch).isEmptyDirectory();
    }

    private String registerAndStart() throws Exception {
        for (String name : NAMES) {
            user(
                            name,
                            "register",
                            "--server",
                            folder.resolve("servers/keys/server.link"),
                            "--name",
                            name,
                            "--email",
                            World.email(name))
                    .ok();
        }
        JsonObject started = user(
                        "ada",
                        "run",
                        "start",
                        "mr-sb",
                        "--with",
                        "ben@example.org",
                        "--with",
                        "cleo@example.org",
                        "--input",
                        input(0),
                        "--json")
                .json();
        return started.get("id").getAsString();
    }

    private Path input(int party) throws IOException {
        return Files.writeString(folder.resolve(party + ".txt"), RANKINGS.get(party));
    }

    private Cli user(String name, Object... arguments) throws Exception {
        return clients.parley(Stream.concat(Stream.of("--home", folder.resolve(name)), Stream.of(arguments))
                        .toArray())
                .finish();
    }

    private String stateOf(String name, String id) {
        return Cli.in(folder.resolve(name), "run", "show", id, "--json")
                .json()
                .get("state")
                .getAsString();
    }

    private boolean allDone(String id) {
        return NAMES.stream().allMatch(name -> stateOf(name, id).equals("done"));
    }

    private int entriesOf(String id) {
        return RelayStore.entries(folder.resolve("servers/relay"), id).size();
    }

    private Processes.Started startKeyserver() throws IOException {
        return servers.parley(
                        "keyserver",
                        "--data",
                        folder.resolve("servers/keys"),
                        "--port",
                        keyserverPort,
                        "--relay",
                        "127.0.0.1:" + relayPort,
                        "--pool",
                        0)
                .awaitSaying("Keyserver at");
    }

    private Processes.Started startRelay() throws IOException {
        return servers.parley(
                        "relay",
                        "--data",
                        folder.resolve("servers/relay"),
                        "--port",
                        relayPort,
                        "--enrol",
                        folder.resolve("servers/keys/relay.link"))
                .awaitSaying("Relay at");
    }
}
