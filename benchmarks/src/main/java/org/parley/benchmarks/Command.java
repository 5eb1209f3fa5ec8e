package org.parley.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;

/** Runs another program. */
public final class Command {
    private Command() {}

    public static String output(List<String> command) throws IOException, InterruptedException {
        return output(new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT));
    }

    public static String output(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(builder.command().get(0) + " exited with " + process.exitValue() + ".");
        }
        return output.strip();
    }
}
