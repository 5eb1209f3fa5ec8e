package org.parley.api.spi;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** Adds up the processor time that one party uses on any thread. */
public final class CpuMeter {
    private final LongSupplier threadCpuNanos;
    private final AtomicLong total = new AtomicLong();

    public CpuMeter(LongSupplier threadCpuNanos) {
        this.threadCpuNanos = threadCpuNanos;
    }

    /** A meter that stays at zero. */
    public static CpuMeter off() {
        return new CpuMeter(() -> 0);
    }

    public void measure(Runnable work) {
        long start = threadCpuNanos.getAsLong();
        try {
            work.run();
        } finally {
            total.addAndGet(threadCpuNanos.getAsLong() - start);
        }
    }

    public Duration total() {
        return Duration.ofNanos(total.get());
    }
}
