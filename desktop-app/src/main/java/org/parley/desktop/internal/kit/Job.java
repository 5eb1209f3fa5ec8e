package org.parley.desktop.internal.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;

/** Work that runs off the event thread once started, and reports back on it. */
public interface Job<T> {
    void start(Consumer<T> done, Consumer<RuntimeException> failed);

    static <T> Job<T> on(Executor executor, Callable<T> work) {
        return (done, failed) -> executor.execute(() -> {
            try {
                T result = work.call();
                SwingUtilities.invokeLater(() -> done.accept(result));
            } catch (Exception e) {
                RuntimeException failure = unchecked(e);
                SwingUtilities.invokeLater(() -> failed.accept(failure));
            }
        });
    }

    /** On a thread of its own. */
    static <T> Job<T> of(Callable<T> work) {
        return on(task -> new Thread(task, "parley-job").start(), work);
    }

    private static RuntimeException unchecked(Exception e) {
        if (e instanceof IOException io) {
            return new UncheckedIOException(io.getMessage(), io);
        }
        return e instanceof RuntimeException runtime ? runtime : new IllegalStateException(e);
    }
}
