package org.parley.client.account.internal;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.parley.client.account.Subscription;

/** Listeners that are called on the publisher's thread. */
public final class Observers<T> {
    private final List<Consumer<T>> listeners = new CopyOnWriteArrayList<>();

    public Subscription add(Consumer<T> listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    public boolean hasListeners() {
        return !listeners.isEmpty();
    }

    public void publish(T event) {
        listeners.forEach(listener -> listener.accept(event));
    }
}
