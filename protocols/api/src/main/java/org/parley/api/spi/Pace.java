package org.parley.api.spi;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * Works out the time left from the effort that a run's parties in this process report. Waiting does not count, nor do
 * steps that were read back from the log. Thread-safe.
 */
public final class Pace {
    private static final long SETTLED_NANOS = Duration.ofSeconds(1).toNanos();

    private record Effort(long done, long total) {}

    private final LongSupplier clockNanos;
    private final Map<Integer, Effort> efforts = new HashMap<>();
    private final Set<Integer> computing = new HashSet<>();
    private final Set<Integer> computedSinceReport = new HashSet<>();
    private long lastChange;
    private long busyNanos;
    private long measuredNanos;
    private long measuredEffort;

    public Pace(LongSupplier clockNanos) {
        this.clockNanos = clockNanos;
    }

    /** A pace that never knows the time left. */
    public static Pace unknown() {
        return new Pace(() -> 0);
    }

    synchronized void setComputing(int party, boolean now) {
        long time = clockNanos.getAsLong();
        busyNanos += computing.isEmpty() ? 0 : time - lastChange;
        lastChange = time;
        if (now) {
            computing.add(party);
            computedSinceReport.add(party);
        } else {
            computing.remove(party);
        }
    }

    synchronized void report(int party, long done, long total) {
        Effort before = efforts.put(party, new Effort(done, total));
        if (computedSinceReport.remove(party) && before != null && done > before.done()) {
            measuredEffort += done - before.done();
            measuredNanos = busyNanos;
        }
    }

    synchronized Optional<Duration> timeLeft() {
        if (measuredNanos < SETTLED_NANOS) {
            return Optional.empty();
        }
        double left = efforts.values().stream()
                .mapToLong(effort -> Math.max(0, effort.total() - effort.done()))
                .sum();
        return Optional.of(Duration.ofSeconds((long) Math.ceil(left / measuredEffort * measuredNanos / 1e9)));
    }
}
