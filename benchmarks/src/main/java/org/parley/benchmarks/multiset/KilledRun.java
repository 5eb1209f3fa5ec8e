package org.parley.benchmarks.multiset;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.parley.benchmarks.relay.Deployment;
import org.parley.client.Client;
import org.parley.client.ClientSettings;

/** A job over a real relay. Each party is the {@code parley} command in a 512 MB heap, and its agent is killed once on the way. */
final class KilledRun {
    private static final int KILL_AT_PERCENT = 40;
    private static final Duration PATIENCE = Duration.ofMinutes(30);
    private static final Pattern PERCENT = Pattern.compile(": (\\d+)%");

    /** The CPU time of all the clients' processes, from starting and joining the run to its result. */
    record Cost(double seconds, int kills) {}

    private final Path checkout;
    private final Path folder;
    private final Map<Process, Duration> cpu = new HashMap<>();

    private KilledRun(Path checkout, Path folder) {
        this.checkout = checkout;
        this.folder = folder;
    }

    static Cost measure(Path checkout, SetJob job) throws Exception {
        System.err.println("Running " + job + " over the relay");
        try (Deployment deployment = Deployment.single(checkout)) {
            KilledRun run = new KilledRun(
                    checkout, Files.createDirectory(deployment.folder().resolve("users")));
            try {
                return run.play(deployment.link().text(), job);
            } finally {
                for (Process process : run.cpu.keySet()) {
                    process.destroyForcibly().waitFor();
                }
            }
        }
    }

    private Cost play(String link, SetJob job) throws IOException, InterruptedException {
        List<String> start = new ArrayList<>(List.of(
                "run",
                "start",
                "multiset",
                "--param",
                "expr=" + job.what(),
                "--size",
                "" + job.size(),
                "--input",
                list(1),
                "--with"));
        for (int party = 1; party <= job.parties(); party++) {
            Files.write(Path.of(list(party)), job.list(party));
            Client.register(
                            ClientSettings.in(folder.resolve("" + party)),
                            link,
                            "Person " + party,
                            party + "@example.org")
                    .close();
            start.addAll(party == 1 ? List.of() : List.of(party + "@example.org"));
        }
        // The launcher prepares itself on its first start.
        finish(1, List.of("run", "list"));
        cpu.clear();
        String id = finish(1, start);
        for (int party = 2; party <= job.parties(); party++) {
            finish(party, List.of("run", "join", id, "--input", list(party)));
        }
        int kills = runAgents(job.parties());
        double seconds = cpu.values().stream().mapToLong(Duration::toNanos).sum() / 1e9;
        System.err.println(new Cost(seconds, kills));
        for (int party = 1; party <= job.parties(); party++) {
            Map<String, Integer> found = new HashMap<>();
            JsonParser.parseString(finish(party, List.of("run", "show", id, "--json")))
                    .getAsJsonObject()
                    .getAsJsonObject("result")
                    .getAsJsonObject("elements")
                    .asMap()
                    .forEach((element, count) -> found.put(element, count.getAsInt()));
            if (!found.equals(job.plainAnswer())) {
                throw new IOException("Party " + party + " got a wrong result for " + job + ".");
            }
        }
        return new Cost(seconds, kills);
    }

    private int runAgents(int parties) throws IOException, InterruptedException {
        Map<Integer, Process> agents = new TreeMap<>();
        Set<Integer> killed = new HashSet<>();
        for (int party = 1; party <= parties; party++) {
            agents.put(party, launch(party, List.of("agent")));
        }
        long start = System.nanoTime();
        while (!agents.isEmpty()) {
            sample();
            for (Map.Entry<Integer, Process> agent : new TreeMap<>(agents).entrySet()) {
                int party = agent.getKey();
                String said = printed(party, "out") + printed(party, "err");
                if (said.contains(": done;")) {
                    agents.remove(party);
                    agent.getValue().destroyForcibly().waitFor();
                } else if (!agent.getValue().isAlive()
                        || said.contains("failed")
                        || System.nanoTime() - start > PATIENCE.toNanos()) {
                    throw new IOException("Party " + party + " did not finish: " + said);
                } else if (PERCENT.matcher(said)
                                .results()
                                .anyMatch(done -> Integer.parseInt(done.group(1)) >= KILL_AT_PERCENT)
                        && killed.add(party)) {
                    agent.getValue().destroyForcibly().waitFor();
                    agents.put(party, launch(party, List.of("agent")));
                }
            }
        }
        if (killed.isEmpty()) {
            throw new IOException("The run ended before anyone was killed.");
        }
        return killed.size();
    }

    private String finish(int party, List<String> arguments) throws IOException, InterruptedException {
        Process process = launch(party, arguments);
        while (process.isAlive()) {
            sample();
        }
        if (process.exitValue() != 0) {
            throw new IOException("parley " + String.join(" ", arguments) + " failed: " + printed(party, "err"));
        }
        return printed(party, "out").strip();
    }

    private Process launch(int party, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                checkout.resolve("packaging/bin/parley").toString(),
                "--home",
                folder.resolve("" + party).toString()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(folder.resolve(party + ".out").toFile())
                .redirectError(folder.resolve(party + ".err").toFile());
        builder.environment()
                .put("PARLEY_JAR", checkout.resolve("cli/target/parley.jar").toString());
        builder.environment().put("PARLEY_JAVA_OPTS", "-Xmx512m");
        Process process = builder.start();
        cpu.put(process, Duration.ZERO);
        return process;
    }

    /** A process's time can be read only while it lives. */
    private void sample() throws InterruptedException {
        Thread.sleep(50);
        cpu.replaceAll((process, before) ->
                process.isAlive() ? process.info().totalCpuDuration().orElse(before) : before);
    }

    private String printed(int party, String stream) throws IOException {
        return Files.readString(folder.resolve(party + "." + stream));
    }

    private String list(int party) {
        return folder.resolve(party + ".txt").toString();
    }
}
