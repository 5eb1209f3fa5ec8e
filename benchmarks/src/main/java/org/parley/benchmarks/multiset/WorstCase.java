package org.parley.benchmarks.multiset;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.api.Result;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.crypto.Cryptosystems;

/** A job in which the only common element is everyone's last, so that every score is tried. */
record WorstCase(String protocol, int n, int k, int colluders, String cryptosystem, int keyBits, String evaluator) {
    /**
     * What a run cost.
     *
     * @param seconds CPU time of all parties' threads
     * @param processSeconds CPU time of the whole JVM meanwhile: also planning, garbage collection and compilation
     */
    record Cost(
            double seconds,
            double busiestSeconds,
            double processSeconds,
            int rounds,
            long bytes,
            Counting.Operations operations) {}

    static WorstCase of(String protocol, int n, int k) {
        return new WorstCase(protocol, n, k, n - 1, "elgamal", 256, "planned");
    }

    WorstCase withColluders(int count) {
        return new WorstCase(protocol, n, k, count, cryptosystem, keyBits, evaluator);
    }

    WorstCase underPaillier(int bits) {
        return new WorstCase(protocol, n, k, colluders, "paillier", bits, evaluator);
    }

    WorstCase literal() {
        return new WorstCase(protocol, n, k, colluders, cryptosystem, keyBits, "literal");
    }

    /** The run with the median CPU time among so many. */
    Cost median(int runs) {
        System.err.println("Running " + this);
        return Stream.generate(this::measure)
                .limit(runs)
                .sorted(Comparator.comparingDouble(Cost::seconds))
                .toList()
                .get(runs / 2);
    }

    Cost measure() {
        String counted = Counting.PREFIX + cryptosystem;
        List<byte[]> shares = Cryptosystems.deal(counted, keyBits, n, colluders + 1);
        Map<String, String> parameters = Map.of(
                "cryptosystem",
                counted,
                "key-bits",
                "" + keyBits,
                "colluders",
                "" + colluders,
                "evaluator",
                evaluator,
                "insecure",
                "true");
        List<Input> inputs = IntStream.range(0, n)
                .mapToObj(party -> Input.of(IntStream.rangeClosed(1, k)
                        .mapToObj(place -> place == k ? "common" : party + "/" + place)
                        .toList()))
                .toList();
        Protocol<?> installed =
                Protocols.installed(WorstCase.class.getClassLoader()).named(protocol);
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

        Counting.take();
        long start = system.getProcessCpuTime();
        Simulation<? extends Result> run = new Simulator((name, bits, parties, threshold) -> shares)
                .timedBy(ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime)
                .run(installed, parameters, inputs);
        long processNanos = system.getProcessCpuTime() - start;

        Map<String, ?> fields = run.result().fields();
        if (!List.of("common").equals(fields.get("winners"))
                || !Objects.equals(fields.get("score"), protocol.startsWith("mr") ? 1 : n)) {
            throw new IllegalStateException(this + " gave the wrong result " + fields);
        }
        return new Cost(
                run.cpu().stream().mapToLong(Duration::toNanos).sum() / 1e9,
                Collections.max(run.cpu()).toNanos() / 1e9,
                processNanos / 1e9,
                run.rounds(),
                run.bytes(),
                Counting.take());
    }
}
