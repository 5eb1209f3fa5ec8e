package org.parley.app.spi;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Work that runs off the UI thread once started, and reports back on it. */
public interface UiJob<T> {
    void start(Consumer<T> done, Consumer<RuntimeException> failed);

    /** Work that {@code worker} does, and reports through {@code ui}. */
    static <T> UiJob<T> on(Executor worker, Executor ui, Callable<T> work) {
        return (done, failed) -> worker.execute(() -> {
            try {
                T result = work.call();
                ui.execute(() -> done.accept(result));
            } catch (Exception | LinkageError | OutOfMemoryError e) {
                // An executor would swallow those two, and the screen would wait for ever.
                RuntimeException failure = unchecked(e);
                ui.execute(() -> failed.accept(failure));
            }
        });
    }

    private static RuntimeException unchecked(Throwable e) {
        if (e instanceof IOException io) {
            return new UncheckedIOException(io.getMessage(), io);
        }
        return e instanceof RuntimeException runtime ? runtime : new IllegalStateException(e);
    }
}
