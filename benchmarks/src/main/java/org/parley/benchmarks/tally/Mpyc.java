package org.parley.benchmarks.tally;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.parley.benchmarks.Command;

/** The script that does the tally's job in MPyC. */
final class Mpyc {
    private final Path script = Path.of("benchmarks/peers/run_mpyc.py");
    private final String python = System.getenv().getOrDefault("PARLEY_PYTHON", "python3");

    /** Why it cannot run here, if it cannot. */
    Optional<String> obstacle() throws InterruptedException {

        try {
            Command.output(List.of(python, "-c", "import gmpy2, mpyc, numpy"));
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("Python or its packages mpyc, gmpy2 and numpy are missing; set `PARLEY_PYTHON`");
        }
    }

    /** Processor time for the protocol alone, summed over the parties. */
    double cpuSeconds(Poll poll) throws IOException, InterruptedException {
        JsonObject report = JsonParser.parseString(Command.output(List.of(
                        python,
                        script.toString(),
                        poll.ruleName(),
                        "" + poll.people(),
                        "" + poll.slots(),
                        "" + poll.levels())))
                .getAsJsonObject();
        if (!report.get("correct").getAsBoolean()) {
            throw new IOException("MPyC gave a wrong result for " + poll + ".");
        }
        return report.get("protocolCpu").getAsDouble();
    }
}
