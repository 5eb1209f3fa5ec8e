package org.parley.server.spi;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.parley.wire.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The servers' thread pools. Their threads are daemons, so none of them can keep a stopped server's process alive. */
public final class Pools {
    private static final Logger LOG = LoggerFactory.getLogger(Pools.class);

    private Pools() {}

    /** A pool that rejects work once {@code queued} tasks are waiting. */
    public static ExecutorService bounded(String name, int threads, int queued) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads,
                threads,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(queued),
                new DefaultThreadFactory(name, true));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    /** Runs a task on a thread of its own, now and after each pause, whether or not it failed the last time. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task catches its own failures.
    public static ExecutorService repeat(String name, Duration pause, Runnable task) {
        ScheduledExecutorService timer =
                Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory(name, true));
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (Refusal e) {
                LOG.atWarn()
                        .addKeyValue("task", name)
                        .addKeyValue("cause", e.getMessage())
                        .log("A task failed and will be tried again");
            } catch (RuntimeException e) {
                Faults.log(name, e);
            }
        };
        timer.scheduleWithFixedDelay(guarded, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
        return timer;
    }

    /** Lets a pool finish its work for at most {@code grace}, then interrupts it. */
    public static void stop(ExecutorService pool, Duration grace) {
        pool.shutdown();
        try {
            pool.awaitTermination(grace.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            pool.shutdownNow();
        }
    }
}
