package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.parley.wire.spi.Link;

class CommandLineTest extends InWorld {
    private Cli as(String name, Object... arguments) {
        return Cli.in(world.folder.resolve(name), arguments);
    }

    private Cli register(String device, String name, String email) {
        return as(device, "register", "--server", world.servers.link().text(), "--name", name, "--email", email);
    }

    private Path file(String name, String content) throws IOException {
        return Files.writeString(world.folder.resolve(name), content);
    }

    @Test
    void simulatePrintsTheResultAndItsCostAsJson() throws IOException {
        JsonObject common = as(
                        "x",
                        "simulate",
                        "mr-sb",
                        file("a", "Müller\nZoë\n李\n"),
                        file("b", "李\r\nMu\u0308ller\r\nx"),
                        "--json")
                .json();
        JsonObject none = as("x", "simulate", "sr-sb", file("c", "A\n"), file("d", "B\n"), "--json")
                .json();

        assertThat(common.get("score").getAsInt()).isEqualTo(2);
        assertThat(common.get("winners")).isEqualTo(Cli.parse("[\"Müller\"]"));
        assertThat(common.keySet()).contains("rounds", "bytes", "cpuSeconds");
        assertThat(none.get("score").isJsonNull()).isTrue();
        assertThat(none.get("winners")).isEqualTo(Cli.parse("[]"));
    }

    @Test
    void simulateTakesAnExpressionAndExplainsIt() throws IOException {
        Object[] job = {"simulate", "multiset", "--expr", "S1 & S2", file("a", "a\na\nb\n"), file("b", "a\na\nc\n")};

        assertThat(as("x", job).ok().out()).contains("a: 2");
        assertThat(as("x", Stream.concat(Stream.of(job), Stream.of("--explain")).toArray())
                        .ok()
                        .out())
                .containsIgnoringCase("rounds")
                .containsIgnoringCase("reveals");
    }

    @Test
    void badInputExitsWithTwoAndNamesItsPlace() throws IOException {
        Path good = file("good.txt", "A\nB\n");

        assertThat(as("x", "simulate", "mr-sb", good, file("twice.txt", "A\n\nB\nA\n"))
                        .refused())
                .contains("twice.txt, line 4");
        assertThat(as("x", "simulate", "mr-sb", good, "missing.txt").refused()).contains("missing.txt", "no such file");
        assertThat(as("x", "simulate", "mr-bs", good, good).refused()).contains("No protocol is named mr-bs", "mr-sb");
        assertThat(as("x", "simulate", "mr-sb", good, good, "--cryptosystem", "paillier", "--key-bits", 1024)
                        .refused())
                .contains("insecure");
        assertThat(as("x", "simulate", "mr-sb", good, good, "--colluders", 2).refused())
                .contains("colluders");
        assertThat(as("x", "sync").refused()).contains("parley register");
        assertThat(as("x", "register", "--name", "x").refused()).contains("--server is missing");
        assertThat(as("x", "run").refused()).contains("parley run --help");
        assertThat(as("x", "sync", world.servers.link().text()).refused())
                .doesNotContain(world.servers.link().text());
    }

    @Test
    void aTakenAddressIsRefusedButRegisteringAgainIsHarmless() {
        register("ada", "Ada", "ada@example.org").ok();

        assertThat(register("other", "Not Ada", " ADA@Example.org").refused()).contains("already");
        assertThat(register("ada", "Ada", "ben@example.org").refused())
                .contains("already holds the identity of ada@example.org");
        register("ada", "Ada", "ada@example.org").ok();
        register("other", "Ben", "ben@example.org").ok();
    }

    @Test
    void aLinkOfAnotherInstallationIsNotTrusted(@TempDir Path elsewhere) {
        try (World other = new World(elsewhere)) {
            Link ours = world.servers.link();
            Link misdirected = new Link(
                    other.servers.link().keyserver(), ours.relays(), ours.authority(), ours.secret(), Optional.empty());

            Cli refused = as(
                    "ada", "register", "--server", misdirected.text(), "--name", "Ada", "--email", "ada@example.org");

            assertThat(refused.exit()).isEqualTo(1);
            assertThat(refused.err()).contains("another certificate authority");
        }
    }

    @Test
    void aLockedVaultAndABackupNeedTheirPassphrases() throws IOException {
        String home = world.folder.resolve("ada").toString();
        Map<String, String> secrets =
                Map.of("PARLEY_PASSPHRASE", "vault secret", "PARLEY_BACKUP_PASSPHRASE", "backup secret");
        Path backup = world.folder.resolve("backup.txt");
        Cli.run(
                        secrets,
                        "--home",
                        home,
                        "register",
                        "--lock",
                        "--server",
                        world.servers.link().text(),
                        "--name",
                        "Ada",
                        "--email",
                        "ada@example.org")
                .ok();
        Cli.run(secrets, "--home", home, "identity", "backup", backup).ok();
        Files.writeString(backup, "\uFEFF" + Files.readString(backup).replace("\n", "\r\n"), StandardCharsets.UTF_16LE);

        assertThat(as("ada", "identity", "show").refused()).contains("PARLEY_PASSPHRASE");
        assertThat(Cli.run(
                                Map.of("PARLEY_BACKUP_PASSPHRASE", "wrong secret"),
                                "--home",
                                home + "2",
                                "identity",
                                "restore",
                                backup)
                        .refused())
                .contains("does not open");
        Cli.run(secrets, "--home", home + "2", "identity", "restore", backup).ok();
        assertThat(as("ada2", "identity", "show", "--json").json().get("email").getAsString())
                .isEqualTo("ada@example.org");
    }

    @Test
    void aVoteHasATitleFixedCandidatesAndALinkThatRegistersAndJoins() throws IOException {
        register("ada", "Ada", "ada@example.org").ok();
        JsonObject started = as(
                        "ada",
                        "run",
                        "start",
                        "borda",
                        "--title",
                        "Outing",
                        "--with",
                        "ben@example.org",
                        "--json",
                        "--param",
                        "candidates=" + file("all.csv", "Name\r\nZoo\r\nLake\r\nMuseum\r\n"),
                        "--input",
                        file("a", "lake\nZoo\n"))
                .json();
        String link = started.get("link").getAsString();
        as("ben", "register", "--server", link, "--name", "Ben", "--email", "ben@example.org")
                .ok();

        assertThat(as("ben", "run", "join", link, "--input", file("typo", "Zoo\nLaek\n"))
                        .refused())
                .contains("line 2", "none of this vote's candidates");
        as("ben", "run", "join", link, "--input", file("b", "Lake\nMuseum\n")).ok();
        JsonObject shown = started;
        for (int turn = 0;
                turn < 20 && !(shown.has("result") && shown.get("result").isJsonObject());
                turn++) {
            as("ada", "sync").ok();
            as("ben", "sync").ok();
            shown = as("ben", "run", "show", started.get("id").getAsString(), "--json")
                    .json();
        }

        assertThat(shown.get("title").getAsString()).isEqualTo("Outing");
        assertThat(shown.get("result").toString()).isEqualTo("{\"score\":6,\"winners\":[\"Lake\"]}");
    }

    @Test
    void aRunIsShownFromTheVaultWhileTheRelayIsDown() throws IOException {
        register("ada", "Ada", "ada@example.org").ok();
        register("ben", "Ben", "ben@example.org").ok();
        String id = as("ada", "run", "start", "mr-sb", "--with", "ben@example.org", "--input", file("a", "A\n"))
                .ok()
                .out()
                .strip();
        world.servers.stopRelay();

        Cli shown = as("ada", "run", "show", id.substring(0, 8), "--json");

        assertThat(shown.err()).contains("Showing what was known before");
        assertThat(shown.json().get("waitingFor")).isEqualTo(Cli.parse("[\"ben@example.org\"]"));
    }
}
