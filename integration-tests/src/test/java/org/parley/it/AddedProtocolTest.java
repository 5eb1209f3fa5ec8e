package org.parley.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The guide's example, added to colleagues' {@code parley} from its own jar. */
class AddedProtocolTest extends InWorld {
    private static final Path EXAMPLE = Cli.ROOT.resolve("examples/over-threshold");
    private static final Path SOURCE = EXAMPLE.resolve("src/main/java/org/example/OverThreshold.java");

    private Cli as(String name, Object... arguments) {
        return Cli.in(world.folder.resolve(name), arguments);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "over-threshold/src/main/java/org/example/OverThreshold.java",
                "total/src/main/java/org/example/Total.java",
                "total/src/test/java/org/example/TryTotal.java"
            })
    void theGuideShowsEachExampleAsItIs(String file) throws IOException {
        String source = Files.readString(EXAMPLE.resolveSibling(file));

        assertThat(Cli.ROOT.resolve("docs/guides/writing-a-protocol.md"))
                .content(UTF_8)
                .contains(source.substring(source.indexOf("/**")));
    }

    @Test
    void anAddedProtocolRunsOverTheRelay() throws IOException {
        Path jar = buildJar();
        Map<String, String> sets = Map.of("ada", "a\nb\nc\n", "ben", "a\nb\n", "cleo", "a\nd\n");
        for (String name : sets.keySet()) {
            as(name, "register", "--server", world.servers.link().text(), "--name", name, "--email", World.email(name))
                    .ok();
            Files.writeString(world.folder.resolve(name + ".txt"), sets.get(name));
        }
        assertThat(as("ada", "protocol", "add", jar).ok().out()).contains("over-threshold");
        assertThat(as("ada", "protocol", "list").ok().out()).contains("over-threshold", "how many parties");
        String id = as(
                        "ada",
                        "run",
                        "start",
                        "over-threshold",
                        "--param",
                        "threshold=3",
                        "--with",
                        "ben@example.org",
                        "cleo@example.org",
                        "--input",
                        world.folder.resolve("ada.txt"))
                .ok()
                .out()
                .strip();

        for (String name : List.of("ben", "cleo")) {
            assertThat(as(name, "run", "show", id, "--json").json().get("state").getAsString())
                    .isEqualTo("needs-protocol");
            as(name, "protocol", "add", jar).ok();
            as(name, "protocol", "add", jar).ok();
            as(name, "run", "join", id, "--input", world.folder.resolve(name + ".txt"))
                    .ok();
        }
        for (int round = 0;
                !sets.keySet().stream()
                        .allMatch(name -> as(name, "run", "show", id, "--json")
                                .json()
                                .get("state")
                                .getAsString()
                                .equals("done"));
                round++) {
            assertThat(round).isLessThan(30);
            sets.keySet().forEach(name -> as(name, "sync").ok());
        }

        assertThat(as("cleo", "run", "show", id, "--json").json().get("result"))
                .isEqualTo(Cli.parse("{elements: {a: 1}}"));
    }

    @Test
    void aFileThatOffersNoProtocolIsRefused() {
        assertThat(as("ada", "protocol", "add", SOURCE).refused()).contains("offers no protocol");
    }

    /** CI builds the jar with the example's own pom, against the installed libraries. */
    private Path buildJar() {
        String built = System.getenv("PARLEY_TEST_EXAMPLE_JAR");
        if (built != null) {
            return Path.of(built);
        }
        String classes = world.folder.resolve("classes").toString();
        Path jar = world.folder.resolve("example.jar");
        run(
                "javac",
                "-encoding",
                "UTF-8",
                "-proc:none",
                "-cp",
                Cli.ROOT.resolve("cli/target/parley.jar").toString(),
                "-d",
                classes,
                SOURCE.toString());
        run(
                "jar",
                "cf",
                jar.toString(),
                "-C",
                classes,
                ".",
                "-C",
                EXAMPLE.resolve("src/main/resources").toString(),
                ".");
        return jar;
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
