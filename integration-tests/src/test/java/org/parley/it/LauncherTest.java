package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The launcher is a shell script.")
class LauncherTest {
    /** The shell makes the bytes, so that this process's own locale plays no part. */
    private static final String SCRIPT = """
            name=$(printf 'Zo\\303\\253 \\346\\235\\216')
            echo "$name" >"$name.txt"
            env $1 "$0" simulate multiset --expr 'S1 & S2' "$name.txt" "$name.txt"
            status=$?
            rm "$name.txt"
            exit $status
            """;

    @ParameterizedTest
    @ValueSource(strings = {"LANG=C", "LANG=xx_XX.UTF-8", "LANG=C.UTF-8 LC_TIME=xx_XX.UTF-8"})
    void argumentsFileNamesAndOutputStayWholeWithoutAnInstalledLocale(String locale, @TempDir Path folder)
            throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                        "sh",
                        "-c",
                        SCRIPT,
                        Cli.ROOT.resolve("packaging/bin/parley").toString(),
                        locale)
                .directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("LC_"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment()
                .put("PARLEY_JAR", Cli.ROOT.resolve("cli/target/parley.jar").toString());
        builder.environment().put("PARLEY_HOME", folder.resolve("home").toString());

        try (Processes processes = new Processes(Files.createDirectory(folder.resolve("logs")))) {
            Cli cli = processes.start(builder).finish().ok();

            assertThat(cli.err()).contains("Zoë 李.txt: read 1 element");
            assertThat(cli.out()).contains("Zoë 李: 1");
        }
    }
}
