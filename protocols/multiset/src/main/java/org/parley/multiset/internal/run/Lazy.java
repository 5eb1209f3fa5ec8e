package org.parley.multiset.internal.run;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed when a step first needs it, so that replaying finished steps costs nothing. */
final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> compute;
    private @Nullable T value;

    Lazy(Supplier<T> compute) {
        this.compute = compute;
    }

    @Override
    public T get() {
        if (value == null) {
            value = compute.get();
        }
        return value;
    }
}
