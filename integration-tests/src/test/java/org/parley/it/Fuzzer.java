package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;

/**
 * Runs Jazzer on a class with a {@code fuzzerTestOneInput(byte[])}, in a process with a small heap. The short form is seeded;
 * {@code -Dparley.fuzz.runs} makes it longer.
 */
final class Fuzzer {
    private static final Integer RUNS = Integer.getInteger("parley.fuzz.runs");

    private Fuzzer() {}

    static void findsNothing(Class<?> target, List<byte[]> seeds, Path folder, String... targetArguments)
            throws Exception {
        Assumptions.assumeTrue(
                RUNS != null || Boolean.getBoolean("parley.requireTools"),
                "Jazzer runs with -Pci or -Dparley.fuzz.runs=N");
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve("seed-" + i), seeds.get(i));
        }
        Path findings =
                Files.createDirectories(Path.of("target", "fuzz-findings")).toAbsolutePath();
        int runs = RUNS == null ? 2_000 : RUNS;
        ProcessBuilder jazzer = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:MaxDirectMemorySize=64m",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + target.getName(),
                "--target_args=" + String.join(" ", targetArguments),
                "--instrumentation_includes=org.parley.**:org.msgpack.**",
                "--custom_hook_includes=org.parley.**:org.msgpack.**",
                "--reproducer_path=" + findings,
                "-artifact_prefix=" + findings + "/",
                "-seed=1",
                "-timeout=30",
                "-runs=" + runs,
                corpus.toString());
        try (Processes processes = new Processes(folder.resolve("logs"))) {
            Processes.Started started = processes.start(jazzer.directory(folder.toFile()));
            started.process().waitFor();
            String log = started.finish().err();
            assertThat(log).as("Jazzer's log").contains("Done " + runs + " runs");
            System.out.println(target.getSimpleName() + " " + String.join(" ", targetArguments) + ": "
                    + log.lines()
                            .filter(line -> line.contains("DONE"))
                            .findFirst()
                            .orElse(""));
        }
    }
}
