package org.parley.desktop.internal.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.Timer;

/** Keeps half-done ticks, forms and messages across a restart. It lives on the event thread, and writes off it. */
public final class Unsent {
    private static final int SAVE_MILLIS = 2000;

    private final Map<String, Supplier<List<String>>> sources = new HashMap<>();
    private final Consumer<Map<String, List<String>>> writer;
    private final Timer timer = new Timer(SAVE_MILLIS, event -> save());
    private Map<String, List<String>> saved;

    Unsent(Map<String, List<String>> saved, Consumer<Map<String, List<String>>> writer) {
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
        if (timer.isRunning()) {
            save();
            timer.stop();
        }
    }

    void start() {
        timer.start();
    }

    private void save() {
        Map<String, List<String>> now = new HashMap<>();
        sources.forEach((name, source) -> now.put(name, source.get()));
        now.values().removeIf(List::isEmpty);
        if (!now.equals(saved)) {
            saved = now;
            writer.accept(now);
        }
    }
}
