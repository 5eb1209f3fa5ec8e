package org.parley.benchmarks.tally;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.parley.tally.spi.Tally;

/** Runs tasks on all cores, and adds up the processor time that they and their caller take. */
final class Cores implements Tally.Parallel {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final AtomicLong helpersNanos = new AtomicLong();

    record Timed<T>(T value, double cpuSeconds, double elapsedSeconds) {}

    static <T> Timed<T> time(Function<Cores, T> work) {
        Cores cores = new Cores();
        long start = System.nanoTime();
        long cpu = THREADS.getCurrentThreadCpuTime();
        T value = work.apply(cores);
        return new Timed<>(
                value,
                (THREADS.getCurrentThreadCpuTime() - cpu + cores.helpersNanos.get()) / 1e9,
                (System.nanoTime() - start) / 1e9);
    }

    @Override
    public <T> List<T> map(int count, IntFunction<T> task) {
        Thread caller = Thread.currentThread();
        return IntStream.range(0, count)
                .parallel()
                .mapToObj(i -> {
                    long cpu = THREADS.getCurrentThreadCpuTime();
                    T value = task.apply(i);
                    if (!Thread.currentThread().equals(caller)) {
                        helpersNanos.addAndGet(THREADS.getCurrentThreadCpuTime() - cpu);
                    }
                    return value;
                })
                .toList();
    }
}
