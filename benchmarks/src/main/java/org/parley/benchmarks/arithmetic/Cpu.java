package org.parley.benchmarks.arithmetic;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.crypto.Cryptosystems;

/** Processor time in milliseconds. */
final class Cpu {
    private record Spent(double millis) implements Result {
        @Override
        public Map<String, Object> fields() {
            return Map.of();
        }
    }

    private record Program(ToDoubleFunction<Party> code) implements Protocol<Spent> {
        @Override
        public String name() {
            return "benchmark";
        }

        @Override
        public String reveals(Setup setup) {
            return "Nothing.";
        }

        @Override
        public Spent run(Party party, Input input) {
            return new Spent(code.applyAsDouble(party));
        }
    }

    private Cpu() {}

    /** Of this thread. */
    static double of(Runnable work) {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        work.run();
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e6;
    }

    /** For one call: the median of five timings of {@code calls} calls. */
    static double each(int calls, Runnable work) {
        return median(5, () -> of(() -> IntStream.range(0, calls).forEach(i -> work.run())) / calls);
    }

    /** Of all parties and their workers in a simulated run. */
    static double ofRun(int parties, Consumer<Party> program) {
        return of(simulate(parties, party -> {
            program.accept(party);
            return 0;
        }));
    }

    static double of(Simulation<?> simulation) {
        return simulation.cpu().stream().mapToLong(Duration::toNanos).sum() / 1e6;
    }

    /** The sum of what each party of a simulated run has measured. */
    static double sumOver(int parties, ToDoubleFunction<Party> program) {
        return simulate(parties, program).results().stream()
                .mapToDouble(Spent::millis)
                .sum();
    }

    /** After one more run, to warm up. */
    static double median(int runs, DoubleSupplier measure) {
        return DoubleStream.generate(measure).limit(runs + 1L).skip(1).sorted().toArray()[runs / 2];
    }

    static Simulator simulator() {
        return new Simulator(Cryptosystems::deal).timedBy(ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
    }

    private static Simulation<Spent> simulate(int parties, ToDoubleFunction<Party> program) {
        return simulator().run(new Program(program), Map.of(), Collections.nCopies(parties, Input.of()));
    }
}
