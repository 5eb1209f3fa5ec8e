package org.parley.web.internal.substitutes.org.parley.api.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.parley.api.spi.CpuMeter;

/** A browser's client has one thread, which does all the computing. */
public final class WebWorkers {
    public WebWorkers(int cores) {}

    public boolean isIdle() {
        return true;
    }

    public <T> T compute(Supplier<T> work) {
        return work.get();
    }

    public void idle(Runnable waiting) {
        waiting.run();
    }

    public <T> List<T> parallel(int count, IntFunction<T> task, CpuMeter meter) {
        List<T> results = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            results.add(task.apply(i));
        }
        return results;
    }
}
