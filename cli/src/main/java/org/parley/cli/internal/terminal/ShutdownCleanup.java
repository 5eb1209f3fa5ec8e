package org.parley.cli.internal.terminal;

import java.util.concurrent.CountDownLatch;

/** Cleans up once, whether the command ends by itself or the process is asked to stop. */
public final class ShutdownCleanup implements AutoCloseable {
    private final Runnable cleanUp;
    private final CountDownLatch closed = new CountDownLatch(1);

    private ShutdownCleanup(Runnable cleanUp) {
        this.cleanUp = cleanUp;
    }

    public static ShutdownCleanup closeAtExit(Runnable cleanUp) {
        ShutdownCleanup lifetime = new ShutdownCleanup(cleanUp);
        Runtime.getRuntime().addShutdownHook(new Thread(lifetime::close, "parley-exit"));
        return lifetime;
    }

    /** Blocks until the process is asked to stop, or this thread is interrupted. */
    public void await() {
        try {
            closed.await();
        } catch (InterruptedException e) {
            close();
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public synchronized void close() {
        if (closed.getCount() > 0) {
            closed.countDown();
            cleanUp.run();
        }
    }
}
