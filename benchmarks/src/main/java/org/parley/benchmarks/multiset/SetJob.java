package org.parley.benchmarks.multiset;

import com.google.gson.Gson;
import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.benchmarks.ClientJvm;
import org.parley.benchmarks.Command;
import org.parley.crypto.Cryptosystems;
import org.parley.multiset.Expression;

/**
 * One run of a multiset protocol in the simulator, in a JVM of its own, checked against the plain answer.
 *
 * @param what an expression, or a ranking protocol
 * @param parameters as NAME=VALUE
 */
public record SetJob(String what, int parties, int size, List<String> parameters) {
    /**
     * What a run cost, and what its plan had said.
     *
     * @param seconds CPU time of the whole JVM during the run, with garbage collection and compilation
     * @param busiestSeconds CPU time of the busiest party's threads
     */
    public record Cost(
            double seconds,
            double busiestSeconds,
            long bytes,
            double estimatedSeconds,
            double estimatedBusiestSeconds) {}

    public static SetJob of(String what, int parties, int size, String... parameters) {
        return new SetJob(what, parties, size, List.of(parameters));
    }

    /** A party's distinct elements. About half are common to all, and each list has a few that only its neighbours share. */
    public List<String> list(int party) {
        int first = (party - 1) * size / (2 * (parties - 1));
        return IntStream.range(first, first + size)
                .mapToObj(i -> "person" + i + "@example.org")
                .toList();
    }

    /** The expression's value, worked out in the clear. */
    public Map<String, Integer> plainAnswer() {
        return Expression.parse(what, new Setup(parties, size, Map.of()))
                .plainValue(IntStream.rangeClosed(1, parties)
                        .mapToObj(party -> Input.of(list(party)))
                        .toList())
                .counts();
    }

    /** The simulator keeps all that is posted, so it gets more memory than a client. */
    public Cost measure() throws IOException, InterruptedException {
        System.err.println("Running " + this);
        Gson json = new Gson();
        String report = Command.output(ClientJvm.command(1024, SetJob.class, json.toJson(this)));
        System.err.println(report);
        return json.fromJson(report, Cost.class);
    }

    public static void main(String[] arguments) {
        Gson json = new Gson();
        System.out.println(json.toJson(json.fromJson(arguments[0], SetJob.class).run()));
    }

    Cost run() {
        Protocols installed = Protocols.installed(SetJob.class.getClassLoader());
        boolean ranked = installed.find(what).isPresent();
        Map<String, String> values = new HashMap<>(ranked ? Map.of() : Map.of("expr", what));
        parameters.forEach(
                parameter -> values.put(parameter.split("=", 2)[0], parameter.split("=", 2)[1]));
        Protocol<?> protocol = installed.named(ranked ? what : "multiset");
        Setup setup = new Setup(parties, size, values);
        List<Input> inputs = setup.everyone().stream()
                .map(party -> Input.of(ranked ? ranking(party) : list(party)))
                .toList();

        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        long start = system.getProcessCpuTime();
        Simulation<? extends Result> run = new Simulator(Cryptosystems::deal)
                .timedBy(ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime)
                .run(protocol, setup, inputs);
        double seconds = (system.getProcessCpuTime() - start) / 1e9;

        if (!(ranked ? List.of("common") : plainAnswer())
                .equals(run.result().fields().get(ranked ? "winners" : "elements"))) {
            throw new IllegalStateException(this + " gave a wrong result.");
        }
        MatchResult estimate = Pattern.compile("([\\d.]+) s of CPU over all parties, ([\\d.]+) s")
                .matcher(protocol.explain(setup).orElseThrow())
                .results()
                .findFirst()
                .orElseThrow();
        return new Cost(
                seconds,
                Collections.max(run.cpu()).toNanos() / 1e9,
                run.bytes(),
                Double.parseDouble(estimate.group(1)),
                Double.parseDouble(estimate.group(2)));
    }

    /** The only common element is everyone's last, so every score is tried. */
    private List<String> ranking(int party) {
        return IntStream.rangeClosed(1, size)
                .mapToObj(place -> place == size ? "common" : party + "/" + place)
                .toList();
    }
}
