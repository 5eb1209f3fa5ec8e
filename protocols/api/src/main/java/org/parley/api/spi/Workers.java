package org.parley.api.spi;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the computing of all runs in a process to one thread for each core.
 *
 * <p>Each live run has a thread of its own, which holds a permit except while it waits. Work that can be split borrows
 * whatever permits are free.
 */
public final class Workers implements AutoCloseable {
    private final int cores;
    private final Semaphore permits;
    private final ExecutorService helpers = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "parley-worker");
        thread.setDaemon(true);
        return thread;
    });

    public Workers() {
        this(Runtime.getRuntime().availableProcessors());
    }

    /** With one core, all work is done on the caller's thread. */
    public Workers(int cores) {
        this.cores = cores;
        this.permits = new Semaphore(cores, true);
    }

    /** Whether no run is computing just now. */
    public boolean isIdle() {
        return permits.availablePermits() == cores;
    }

    /** Runs {@code work} on this thread once a core is free. */
    public <T> T compute(Supplier<T> work) {
        permits.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            permits.release();
        }
    }

    /** Within {@link #compute}: lets others have the core while {@code waiting} runs. */
    public void idle(Runnable waiting) {
        permits.release();
        try {
            waiting.run();
        } finally {
            permits.acquireUninterruptibly();
        }
    }

    /** Within {@link #compute}: runs the tasks on this thread and on as many free cores as there are. */
    public <T> List<T> parallel(int count, IntFunction<T> task, CpuMeter meter) {
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
        AtomicInteger next = new AtomicInteger();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        BooleanSupplier runOne = () -> {
            int i = next.getAndIncrement();
            if (i >= count || failure.get() != null) {
                return false;
            }
            try {
                results.set(i, task.apply(i));
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
            return true;
        };
        List<CompletableFuture<Void>> helping = new ArrayList<>();
        do {
            while (next.get() + helping.size() + 1 < count && failure.get() == null && permits.tryAcquire()) {
                helping.add(CompletableFuture.runAsync(() -> help(runOne, meter), helpers));
            }
        } while (runOne.getAsBoolean());
        helping.forEach(CompletableFuture::join);
        rethrow(failure.get());
        return IntStream.range(0, count).mapToObj(results::get).collect(toList());
    }

    private void help(BooleanSupplier runOne, CpuMeter meter) {
        try {
            meter.measure(() -> {
                while (runOne.getAsBoolean()) {
                    // Each call does one task.
                }
            });
        } finally {
            permits.release();
        }
    }

    /** Throws on this thread what another one caught, if anything. */
    public static void rethrow(@Nullable Throwable failure) {
        if (failure instanceof RuntimeException e) {
            throw e;
        }
        if (failure instanceof Error e) {
            throw e;
        }
    }

    @Override
    public void close() {
        helpers.shutdown();
    }
}
