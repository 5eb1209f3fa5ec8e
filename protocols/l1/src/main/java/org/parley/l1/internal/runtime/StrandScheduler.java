package org.parley.l1.internal.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one player's strands.
 *
 * <p>Only the strand that holds the baton runs L1 code, and the baton passes in an order that follows from the program
 * alone. So there are no data races, and a replay takes the same course. A strand that starts a long computation queues
 * for the baton first and computes while it waits, which puts all cores to work.
 */
final class StrandScheduler {
    static final long NEVER = Long.MAX_VALUE;

    private static final int MAX_STRANDS = 1000;
    private static final int TICKS_IN_A_TURN = 1 << 14;
    private static final Semaphore CORES = new Semaphore(Runtime.getRuntime().availableProcessors());

    /** A strand that waits for a condition, or for a time on the run's clock. */
    record Wait(Strand strand, BooleanSupplier until, long deadline, String what) {}

    /** Unwinds a strand whose run has been left. */
    private static final class Abandoned extends Error {
        Abandoned() {
            super(null, null, false, false);
        }
    }

    private final Deque<Strand> ready = new ArrayDeque<>();
    private final List<Wait> waits = new ArrayList<>();
    private final Set<Strand> live = ConcurrentHashMap.newKeySet();
    private final Semaphore baton = new Semaphore(0);
    private @Nullable Strand current;
    private @Nullable Throwable failure;
    private volatile boolean abandoned;
    private int ticks;

    void start(Runnable main) {
        enqueue(null, "", main);
    }

    Strand current() {
        return requireNonNull(current);
    }

    boolean finished() {
        return live.isEmpty();
    }

    List<Wait> waits() {
        return waits;
    }

    /**
     * Returns when every strand has ended or waits for what only a later round can bring, or when one has failed.
     *
     * @param heartbeat is called now and then, and can throw to leave the run
     */
    Optional<Throwable> advance(long now, Runnable heartbeat) {
        wake(now);
        while (!ready.isEmpty() && failure == null) {
            Strand next = ready.remove();
            current = next;
            if (next.thread.getState() == Thread.State.NEW) {
                next.thread.start();
            } else {
                next.turn.release();
            }
            awaitBaton(heartbeat);
            if (ready.isEmpty() || ticks == 0) {
                wake(now);
            }
        }
        return Optional.ofNullable(failure);
    }

    /** Ends all threads. */
    void abandon() {
        abandoned = true;
        live.forEach(strand -> strand.turn.release());
    }

    void spawn(int site, Runnable block) {
        await(() -> live.size() < MAX_STRANDS, NEVER, "one of " + MAX_STRANDS + " parallel blocks to end");
        current().children++;
        enqueue(current(), current().nextName("block" + site), block);
    }

    void barrier() {
        Strand strand = current();
        await(() -> strand.children == 0, NEVER, "");
    }

    /** A long loop lets the other strands have a turn. */
    void tick() {
        leaveIfAbandoned();
        if (++ticks == TICKS_IN_A_TURN) {
            ticks = 0;
            ready.add(current());
            handOver(() -> true);
        }
    }

    /** Whether the condition came true. With a deadline, this can return early if another strand got in between. */
    boolean await(BooleanSupplier until, long deadline, String what) {
        while (!until.getAsBoolean()) {
            waits.add(new Wait(current(), until, deadline, what));
            handOver(() -> true);
            if (deadline != NEVER) {
                return until.getAsBoolean();
            }
        }
        return true;
    }

    <T> T concurrently(Supplier<T> work) {
        if (ready.isEmpty()) {
            return work.get();
        }
        ready.add(current());
        return handOver(() -> {
            CORES.acquireUninterruptibly();
            try {
                leaveIfAbandoned();
                return work.get();
            } finally {
                CORES.release();
            }
        });
    }

    private <T> T handOver(Supplier<T> meanwhile) {
        Strand strand = current();
        baton.release();
        try {
            return meanwhile.get();
        } finally {
            strand.turn.acquireUninterruptibly();
            leaveIfAbandoned();
        }
    }

    private void enqueue(@Nullable Strand parent, String path, Runnable code) {
        Strand strand = new Strand(parent, path, self -> play(self, code));
        live.add(strand);
        ready.add(strand);
    }

    private void play(Strand strand, Runnable code) {
        try {
            code.run();
            if (strand.parent != null) {
                strand.parent.children--;
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            live.remove(strand);
            baton.release();
        }
    }

    private void wake(long now) {
        waits.removeIf(wait -> (wait.deadline() <= now || wait.until().getAsBoolean()) && ready.add(wait.strand()));
    }

    private void awaitBaton(Runnable heartbeat) {
        try {
            do {
                heartbeat.run();
            } while (!baton.tryAcquire(200, TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The run was interrupted.", e);
        }
    }

    void leaveIfAbandoned() {
        if (abandoned) {
            throw new Abandoned();
        }
    }
}
