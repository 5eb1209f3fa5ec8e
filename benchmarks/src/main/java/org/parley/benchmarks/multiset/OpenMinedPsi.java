package org.parley.benchmarks.multiset;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.parley.benchmarks.Command;

/** The script that intersects two lists with OpenMined PSI. */
final class OpenMinedPsi {
    private final Path script = Path.of("benchmarks/peers/run_psi.py");
    private final String python = System.getenv().getOrDefault("PARLEY_PYTHON", "python3");

    /** Why it cannot run here, if it cannot. */
    Optional<String> obstacle() throws InterruptedException {

        try {
            Command.output(List.of(python, "-c", "import private_set_intersection"));
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("Python or its package openmined-psi is missing; set `PARLEY_PYTHON`");
        }
    }

    /** Processor time of both parties together, on a job's first two lists. */
    double cpuSeconds(SetJob job) throws IOException, InterruptedException {
        Path first = Files.write(Files.createTempFile("parley-list", ".txt"), job.list(1));
        Path second = Files.write(Files.createTempFile("parley-list", ".txt"), job.list(2));
        try {
            JsonObject report = JsonParser.parseString(
                            Command.output(List.of(python, script.toString(), first.toString(), second.toString())))
                    .getAsJsonObject();
            if (!report.get("correct").getAsBoolean()) {
                throw new IOException("OpenMined PSI gave a wrong result for " + job + ".");
            }
            return report.get("totalCpu").getAsDouble();
        } finally {
            Files.delete(first);
            Files.delete(second);
        }
    }
}
