package org.parley.app.spi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Keeps half-done ticks, forms and messages across a restart. It lives on the UI thread, and writes off it. */
public final class UnsentEdits {

    private final Map<String, Supplier<List<String>>> sources = new HashMap<>();
    private final Consumer<Map<String, List<String>>> writer;
    private boolean stopped;
    private Map<String, List<String>> saved;

    UnsentEdits(Map<String, List<String>> saved, Consumer<Map<String, List<String>>> writer) {
        this.saved = saved;
        this.writer = writer;
        saved.forEach((name, lines) -> sources.put(name, () -> lines));
    }

    /** What is kept under that name; empty if nothing. */
    public List<String> recall(String name) {
        return sources.getOrDefault(name, List::of).get();
    }

    /** From now on keeps whatever {@code source} says. */
    public void follow(String name, Supplier<List<String>> source) {
        sources.put(name, source);
    }

    public void forget(String name) {
        sources.remove(name);
    }

    /** Saves one last time. */
    public void stop() {
        save();
        stopped = true;
    }

    void resume() {
        stopped = false;
    }

    /** Saves now what has changed. A connected model does so every few seconds by itself. */
    public void save() {
        if (stopped) {
            return;
        }
        Map<String, List<String>> now = new HashMap<>();
        sources.forEach((name, source) -> now.put(name, source.get()));
        now.values().removeIf(List::isEmpty);
        if (!now.equals(saved)) {
            saved = now;
            writer.accept(now);
        }
    }
}
