package org.parley.l1.spi.host;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;

/** Hosts all players in one process, with a link of some latency and bandwidth from each to each. */
public final class LocalHost extends SystemHost {
    private static final class Wire {
        final Queue<Long> arrivals = new ArrayDeque<>();
        long freeFrom = System.nanoTime();
    }

    private final long latencyNanos;
    private final double nanosPerByte;
    private final BiConsumer<Integer, String> output;
    private final Map<List<Integer>, Wire> wires = new HashMap<>();

    /** The latency is one way. */
    public LocalHost(Duration latency, double bitsPerSecond, BiConsumer<Integer, String> output) {
        this.latencyNanos = latency.toNanos();
        this.nanosPerByte = Byte.SIZE * 1e9 / bitsPerSecond;
        this.output = output;
    }

    @Override
    public void output(int player, String line) {
        output.accept(player, line);
    }

    @Override
    public synchronized void departing(int from, int to, long bytes) {
        Wire wire = wire(from, to);
        wire.freeFrom = Math.max(wire.freeFrom, System.nanoTime()) + (long) (bytes * nanosPerByte);
        wire.arrivals.add(wire.freeFrom + latencyNanos);
    }

    @Override
    public void arriving(int from, int to) {
        sleepUntil(nextArrival(from, to));
    }

    @Override
    public boolean arrivesBy(int from, int to, long micros) {
        long limit = System.nanoTime() + 1000 * Math.max(0, micros - now());
        if (comingArrival(from, to) - limit <= 0) {
            return true;
        }
        sleepUntil(limit);
        return false;
    }

    private static void sleepUntil(long nanos) {
        while (nanos - System.nanoTime() > 0) {
            LockSupport.parkNanos(nanos - System.nanoTime());
        }
    }

    private synchronized long comingArrival(int from, int to) {
        return wire(from, to).arrivals.element();
    }

    private synchronized long nextArrival(int from, int to) {
        return wire(from, to).arrivals.remove();
    }

    private Wire wire(int from, int to) {
        return wires.computeIfAbsent(List.of(from, to), absent -> new Wire());
    }
}
