package org.parley.server.spi;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;

/** The parts that a server has started, closed in reverse order when it stops or when a later one fails to start. */
public final class StartedParts implements AutoCloseable {
    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    private StartedParts() {}

    /** Builds a server from parts, and closes them if that fails. */
    public static <T> T assemble(Function<StartedParts, T> build) {
        StartedParts parts = new StartedParts();
        try {
            return build.apply(parts);
        } catch (RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    public synchronized <T extends AutoCloseable> T add(T part) {
        started.push(part);
        return part;
    }

    /** Starts a part that runs a task now and after each pause. */
    public void repeat(String name, Duration pause, Runnable task) {
        ExecutorService timer = Pools.repeat(name, pause, task);
        add(() -> {
            timer.shutdownNow();
            Pools.stop(timer, Duration.ofSeconds(2));
        });
    }

    @Override
    public synchronized void close() {
        while (!started.isEmpty()) {
            try {
                started.pop().close();
            } catch (Exception e) {
                Faults.log("stopping", e);
            }
        }
    }
}
