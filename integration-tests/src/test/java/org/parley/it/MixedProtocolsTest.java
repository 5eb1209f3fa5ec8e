package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.client.Client;
import org.parley.client.run.RunStatus;
import org.parley.wire.spi.PrivateFiles;

/** Garbled circuits and L1 as users run them: in one process, and over a real relay. */
class MixedProtocolsTest extends InWorld {
    private static final Path ADDER = Cli.ROOT.resolve("examples/circuits/add4.txt");
    private static final Path MEDIAN = Cli.ROOT.resolve("examples/l1/median.l1");

    private Path file(String name, String text) throws IOException {
        Path file = world.folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private Cli user(String name, Object... arguments) {
        return Cli.in(world.folder.resolve(name), arguments);
    }

    /** Registers Ada and Ben, and has Ada invite Ben with a command. */
    private String start(Object... command) {
        Stream.of("ada", "ben").forEach(name -> world.register(name).close());
        return user(
                        "ada",
                        Stream.concat(Stream.of(command), Stream.of("--with", "ben@example.org", "--json"))
                                .toArray())
                .json()
                .get("id")
                .getAsString();
    }

    /** Brings a run to where Ben, who has joined, is to run the statement next. Both have the given declarations. */
    private String dueForBen(String declarations, String statement) throws IOException {
        Path program = file("due.l1", declarations + """
                1: { send(2, "go", readInt32("ready")); output(readInt("n")); }
                2: { send(1, "ready", 4); int32 go = readInt32("go"); %s }
                """.formatted(statement));
        String id = start("l1", "start", program);
        user("ben", "l1", "join", id, "--program", program).ok();
        user("ada", "sync").ok();
        return id;
    }

    private void finish(String id) {
        try (Client ada = world.open("ada");
                Client ben = world.open("ben")) {
            World.syncInTurn(id, List.of(ada, ben));
        }
    }

    @Test
    void simulateYaoPrintsHexadecimalAndRefusesWhatDoesNotFit() throws IOException {
        assertThat(user("ada", "simulate", "yao", "--circuit", ADDER, "--input", "0x9", "--input", "05", "--json")
                        .json()
                        .get("outputs"))
                .isEqualTo(Cli.parse("[\"e\"]"));
        assertThat(user("ada", "simulate", "yao", "--circuit", ADDER, "--input", "9", "--input", "1F")
                        .refused())
                .contains("Input 2 is more than the 4 bits")
                .doesNotContain("1F");
        assertThat(user("ada", "simulate", "yao", "--circuit", ADDER, "--input", "9")
                        .refused())
                .contains("has 2 inputs");
        assertThat(user(
                                "ada",
                                "simulate",
                                "yao",
                                "--circuit",
                                file("bad.txt", "1 3\n2 1 1\n1 1\n2 1 0 7 2 AND"),
                                "--input",
                                "1",
                                "--input",
                                "1")
                        .refused())
                .contains("bad.txt, line 4");
    }

    @Test
    void yaoRunsOverTheRelayOnlyOnTheCircuitThatBothName() throws IOException {
        String id = start("run", "start", "yao", "--circuit", ADDER, "--input", file("a", "9"));
        Path input = file("b", "5\r\n");

        assertThat(user("ben", "run", "join", id, "--input", input).refused()).contains("--circuit FILE");
        assertThat(user(
                                "ben",
                                "run",
                                "join",
                                id,
                                "--input",
                                input,
                                "--circuit",
                                file("other", Files.readString(ADDER).replace("AND", "XOR")))
                        .refused())
                .contains("another circuit");
        assertThat(user("ben", "run", "join", id, "--input", file("wide", "55"), "--circuit", ADDER)
                        .refused())
                .contains("wide, line 1");
        user(
                        "ben",
                        "run",
                        "join",
                        id,
                        "--input",
                        input,
                        "--circuit",
                        file("copy", Files.readString(ADDER).replace("\n", " \r\n")))
                .ok();
        finish(id);

        Stream.of("ada", "ben")
                .forEach(name -> assertThat(user(name, "run", "show", id).ok().out())
                        .contains("outputs: e", "circuit: 17 lines"));
    }

    @Test
    void l1RunsLocallyAndWritesEachPlayersJava() throws IOException {
        Cli run = user(
                "ada",
                "l1",
                "run",
                MEDIAN,
                "--players",
                2,
                "--latency",
                "1ms",
                "--bandwidth",
                "100Mbit/s",
                "--input",
                "1:" + file("a.csv", "Pay\r\n7\r\n1\r\n"),
                "--input",
                "2:elements=" + file("b", "9\n4"));
        Path out = world.folder.resolve("out");
        user("ada", "l1", "compile", MEDIAN, "--out", out).ok();

        assertThat(run.ok().out().lines()).containsExactlyInAnyOrder("1: 4", "2: 4");
        assertThat(out.resolve("Player1.java")).content().contains("if (firstIsLower) {");
        assertThat(out.resolve("Player2.java")).content().contains("if (!firstIsLower) {");
    }

    @Test
    void l1ExplainsMistakesAndReachesOnlyItsOwnFiles() throws IOException {
        Path program = file("p/main.l1", "include \"link.l1\";");
        Files.createSymbolicLink(program.resolveSibling("link.l1"), file("outside.l1", "output(1);"));
        Cli stuck = user("ada", "l1", "run", file("stuck.l1", "2: readInt(\"x\");"));

        assertThat(user("ada", "l1", "run", program).refused()).contains("not a file inside the program's folder");
        assertThat(user("ada", "l1", "run", file("t.l1", "int x = true;"))
                        .refused()
                        .lines())
                .containsExactly("t.l1:1:9: expected int, not bool", "    int x = true;", "            ^");
        assertThat(user("ada", "l1", "run", MEDIAN).refused()).contains("--input 1:elements=FILE");
        assertThat(user("ada", "l1", "run", MEDIAN, "--input", file("n.txt", "1\n47x11"))
                        .refused())
                .contains("n.txt, line 2")
                .doesNotContain("47x11");
        assertThat(user("ada", "l1", "run", MEDIAN, "--latency", "soon").refused())
                .contains("--latency");
        assertThat(stuck.exit()).isEqualTo(1);
        assertThat(stuck.err()).contains("stuck.l1:1:4: player 2 waits for the message \"x\"");
    }

    @Test
    void aTimeOutPassesWhileAPlayerIsOffline() throws IOException {
        Path program = file("late.l1", """
                1: { output(waitFor("x", 1500)); send(2, "y", 5); }
                2: { send(1, "x", 7); output(readInt("y")); }
                """);
        String id = start("l1", "start", program);

        await().atMost(Duration.ofSeconds(60)).until(() -> {
            user("ada", "sync").ok();
            return user("ada", "run", "show", id, "--json")
                    .json()
                    .get("state")
                    .getAsString()
                    .equals("done");
        });
        user("ben", "l1", "join", id, "--program", program).ok();

        assertThat(user("ada", "l1", "show", id).ok().out().lines()).containsExactly("1: false");
        assertThat(user("ben", "l1", "show", id).ok().out().lines()).containsExactly("2: 5");
    }

    @Test
    void anAddedJarGivesL1NewFunctions() throws IOException {
        Path source = file(
                "Twice.java",
                "package org.example; public class Twice implements org.parley.l1.Library { public static int twice(int x) { return 2 * x; } }");
        Path classes = file("classes/META-INF/services/org.parley.l1.Library", "org.example.Twice")
                .resolve("../../..")
                .normalize();
        Path jar = world.folder.resolve("twice.jar");
        Path program = file("twice.l1", "1: output(twice(21));");
        ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "-proc:none",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "-d",
                        classes.toString(),
                        source.toString());
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");

        assertThat(user("ada", "l1", "run", program).refused()).contains("unknown function 'twice'");
        user("ada", "protocol", "add", jar).ok();
        assertThat(user("ada", "l1", "run", program).ok().out().lines()).containsExactly("1: 42");

        user("ben", "protocol", "add", jar).ok();
        String id = dueForBen("", "send(1, \"n\", twice(go));");
        try (Client lacking = world.open("ben")) {
            lacking.sync();
            assertThat(lacking.runs().status(id).problem().orElseThrow())
                    .contains("unknown function 'twice'", "parley protocol add");
        }
        user("ben", "sync").ok();
        user("ada", "sync").ok();
        assertThat(user("ada", "l1", "show", id).ok().out().lines()).containsExactly("1: 8");
    }

    @Test
    void aPlayerRunsOnlySourceThatTheyHaveAccepted() throws IOException {
        Path program =
                file("sum.l1", "int mine = loadInt(\"n\");\nsend(0, \"n\", mine);\noutput(mine + readInt(\"n\"));");
        String id = start("l1", "start", program, "--input", file("a", "40"), "--size", 1);
        Path input = file("b", "2");
        String shown = user("ben", "l1", "show", id).ok().out();
        String digest = shown.substring(shown.indexOf("Digest: ") + 8).strip();

        assertThat(shown).contains("   2  send(0, \"n\", mine);");
        assertThat(user("ben", "run", "join", id, "--input", input).refused()).contains("parley l1 join");
        assertThat(user("ben", "run", "join", id, "--input", file("forged", "l1 1 accepts 00"))
                        .refused())
                .contains("not the one that you accepted");
        assertThat(user("ben", "l1", "join", id, "--input", input).refused()).contains("--accept");
        assertThat(user("ben", "l1", "join", id, "--program", file("other.l1", "output(1);"))
                        .refused())
                .contains("not the one");
        assertThat(user("ben", "l1", "join", id, "--accept", digest).refused()).contains("--input n=FILE");
        assertThat(user("ben", "l1", "join", id, "--accept", digest, "--input", file("long", "1".repeat(2000)))
                        .refused())
                .contains("--size");
        user("ben", "l1", "join", id, "--accept", digest, "--input", input).ok();
        finish(id);

        assertThat(user("ada", "l1", "show", id).ok().out().lines()).containsExactly("1: 42");
        assertThat(user("ben", "l1", "show", id).ok().out().lines()).containsExactly("2: 42");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "readInt(\"never\"); | player 2 waits for the message \"never\"",
                "2: output(1 / (id() - 2)); readInt(\"x\"); | player 2 failed: division by zero"
            })
    void aRunThatCannotEndFailsForEveryone(String text, String problem) throws IOException {
        Path program = file("p.l1", text);
        String id = start("l1", "start", program);
        user("ben", "l1", "join", id, "--program", program).ok();
        finish(id);

        Stream.of("ada", "ben")
                .forEach(name -> assertThat(user(name, "run", "show", id, "--json")
                                .json()
                                .get("problem")
                                .getAsString())
                        .contains("p.l1:1:", problem));
    }

    private static boolean aProgramIsComputing() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .anyMatch(frame -> frame.getClassName().equals("Player2")
                        && frame.getMethodName().equals("endless"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "while (true) {}                                        | ada",
                "while (true) modPow(3, pow(2, 4000), pow(2, 4423) - 1); | ben",
                "if (n > 0) { endless(n - 1); endless(n - 1); }          | ben"
            })
    void anEndlessProgramYieldsToALookToClosingAndToCancel(String body, String canceller) throws IOException {
        String id = dueForBen("void endless(int32 n) { " + body + " }", "endless(200);");
        Duration soon = Duration.ofSeconds(30);

        CompletableFuture<Void> closed;
        try (Client ben = world.open("ben")) {
            closed = CompletableFuture.runAsync(ben::sync);
            await().atMost(soon).until(MixedProtocolsTest::aProgramIsComputing);
        }
        await().atMost(soon).until(() -> closed.isDone() && !aProgramIsComputing());

        try (Client ben = world.open("ben")) {
            assertThat(CompletableFuture.supplyAsync(() -> ben.runs().status(id).state()))
                    .succeedsWithin(soon)
                    .isEqualTo(RunStatus.State.YOUR_TURN);
            await().atMost(soon).until(() -> !aProgramIsComputing());
            CompletableFuture<Void> sync = CompletableFuture.runAsync(ben::sync);
            await().atMost(soon).until(MixedProtocolsTest::aProgramIsComputing);

            user(canceller, "run", "cancel", id).ok();

            assertThat(sync).succeedsWithin(soon);
            assertThat(ben.runs().status(id).state()).isEqualTo(RunStatus.State.CANCELLED);
            await().atMost(soon).until(() -> !aProgramIsComputing());
        }
    }

    @Test
    void aJavaWithoutACompilerSaysSoAndLeavesTheRunToAnother() throws Exception {
        String id = dueForBen("", "send(1, \"n\", go - 2);");
        Path home = world.folder.resolve("ben");

        try (Processes processes = new Processes(world.folder.resolve("logs"))) {
            processes.environment.put(
                    "JDK_JAVA_OPTIONS",
                    "--limit-modules java.desktop,java.logging,java.management,java.naming,java.sql,jdk.crypto.ec,jdk.unsupported");
            processes.parley("--home", home, "sync").finish().ok();
            assertThat(processes
                            .parley("--home", home, "run", "list")
                            .finish()
                            .ok()
                            .out())
                    .contains("L1 needs a JDK")
                    .doesNotContain("failed");
            assertThat(processes
                            .parley("--home", home, "l1", "run", MEDIAN)
                            .finish()
                            .refused())
                    .contains("L1 needs a JDK");
        }
        finish(id);

        assertThat(user("ada", "l1", "show", id).ok().out().lines()).containsExactly("1: 2");
    }

    @Test
    void theMedianSurvivesAPlayerWhoIsKilledMidwayAndLosesAllButTheirIdentity() throws Exception {
        String id = start("l1", "start", MEDIAN, "--input", file("a", "918273\n-5\n12\n700\n33\n1\n2\n3"));
        user("ben", "l1", "join", id, "--program", MEDIAN, "--input", file("b", "4\n5\n6\n7\n800\n900\n1000\n1100"))
                .ok();
        Client ada = world.open("ada");
        ada.sync();
        assertThat(ada.runs().status(id).state()).isEqualTo(RunStatus.State.WAITING);

        try (Processes processes = new Processes(world.folder.resolve("logs"))) {
            Processes.Started agent = processes.parley("--home", world.folder.resolve("ben"), "agent");
            await().atMost(Duration.ofMinutes(2)).until(() -> {
                ada.refresh();
                return ada.runs().status(id).state() == RunStatus.State.YOUR_TURN;
            });
            agent.kill();
        }
        assertThat(ada.runs().status(id).state().hasEnded()).isFalse();
        Client restored;
        try (Client ben = world.open("ben")) {
            restored = world.restore(ben, "ben's new device");
        }
        PrivateFiles.deleteTree(world.folder.resolve("ben"));

        assertThat(World.syncInTurn(id, List.of(ada, restored)))
                .allSatisfy(run -> assertThat(World.resultOf(run)).isEqualTo(Map.of("output", List.of("7"))));
        World.assertNowhere(world.folder.resolve("servers"), List.of("918273", "firstIsLower"));
    }
}
