package org.parley.api.internal;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.parley.api.Draft;
import org.parley.api.Input;
import org.parley.api.spi.CpuMeter;
import org.parley.api.spi.RunLog;
import org.parley.api.spi.Suspension;
import org.parley.api.spi.Workers;

/** One party's thread in the simulator, and its view of the shared log. */
public final class SimulatedParty<R> implements RunLog {
    private final MemoryLog log;
    private final int index;
    private final CpuMeter meter;
    private final Function<RunLog, R> protocol;
    private final Workers workers;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private int roundsRead;
    private @Nullable R result;

    public SimulatedParty(MemoryLog log, int index, CpuMeter meter, Function<RunLog, R> protocol, Workers workers) {
        this.log = log;
        this.index = index;
        this.meter = meter;
        this.protocol = protocol;
        this.workers = workers;
    }

    public void start() {
        Thread thread = new Thread(this::play, "parley-party-" + index);
        thread.setDaemon(true);
        thread.start();
    }

    public void join() {
        ended.join();
    }

    public R result() {
        return requireNonNull(result);
    }

    public Duration cpu() {
        return meter.total();
    }

    private void play() {
        try {
            while (result == null && !log.failed()) {
                meter.measure(this::playUntilSuspended);
            }
            log.finished();
        } catch (RuntimeException | Error e) {
            log.fail(e);
        } finally {
            ended.complete(true);
        }
    }

    private void playUntilSuspended() {
        try {
            result = requireNonNull(workers.compute(() -> protocol.apply(this)), "The protocol returned null.");
        } catch (Suspension e) {
            // A restart was asked for, or another party has failed.
        }
    }

    @Override
    public List<Input> simulatedInputs() {
        return log.inputs();
    }

    @Override
    public byte[] salt() {
        return log.salt();
    }

    @Override
    public List<Integer> senders(String key) {
        return log.senders(key);
    }

    @Override
    public boolean has(int sender, String key) {
        return log.find(sender, key) != null;
    }

    @Override
    public void await(String step, Supplier<List<Integer>> missing) {
        CompletableFuture<Boolean> posted = log.whenPosted(index, step, missing);
        if (!posted.isDone()) {
            workers.idle(posted::join);
        }
        checkStopped();
    }

    @Override
    public void awaitWithin(String step, Supplier<List<Integer>> missing, Duration limit) {
        CompletableFuture<Boolean> posted = log.whenPosted(index, step, missing);
        workers.idle(() -> {
            try {
                posted.get(limit.toNanos(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException | ExecutionException e) {
                log.stopWaiting(index);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                log.fail(new IllegalStateException("The run was interrupted.", e));
            }
        });
        checkStopped();
    }

    @Override
    public byte[] message(int sender, String key) {
        MemoryLog.Entry entry = requireNonNull(log.find(sender, key));
        if (sender != index) {
            roundsRead = Math.max(roundsRead, entry.post().round());
        }
        return entry.body().message();
    }

    @Override
    public byte[] note(String key) {
        return requireNonNull(log.find(index, key)).body().note();
    }

    @Override
    public void post(String key, int recipient, Supplier<Draft<byte[], byte[]>> attempt) {
        if (has(index, key)) {
            return;
        }
        Draft<byte[], byte[]> draft = attempt.get();
        log.append(index, recipient, key, roundsRead + 1, draft);
        if (log.restarting()) {
            throw new Suspension();
        }
    }

    @Override
    public void postInTurn(String key, Function<OptionalInt, Draft<byte[], byte[]>> attempt) {
        Semaphore turn = log.turn(key);
        workers.idle(turn::acquireUninterruptibly);
        try {
            List<Integer> before = senders(key);
            OptionalInt latest = before.isEmpty() ? OptionalInt.empty() : OptionalInt.of(before.get(before.size() - 1));
            post(key, EVERYONE, () -> attempt.apply(latest));
        } finally {
            turn.release();
        }
    }

    /** A restart in the simulator is the hardest kind: nothing is left but the log. */
    @Override
    public Optional<byte[]> loadCheckpoint(String name) {
        return Optional.empty();
    }

    @Override
    public void saveCheckpoint(String name, byte[] value) {}

    @Override
    public byte[] keyShare(String cryptosystem, int keyBits, int threshold) {
        return log.keyShare(index, cryptosystem, keyBits, threshold);
    }

    @Override
    public void checkStopped() {
        if (log.failed()) {
            throw new Suspension();
        }
    }
}
