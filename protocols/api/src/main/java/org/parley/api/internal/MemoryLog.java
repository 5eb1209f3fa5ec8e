package org.parley.api.internal;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.parley.api.Dealer;
import org.parley.api.Draft;
import org.parley.api.Input;
import org.parley.api.ProtocolFault;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.api.spi.LoggedParty;
import org.parley.api.spi.Workers;

/** The simulator's stand-in for the relay and the keyserver: one log that all parties' threads share. */
public final class MemoryLog {
    record Entry(Simulation.Post post, Draft<byte[], byte[]> body) {}

    private record Waiter(int party, String step, Supplier<List<Integer>> missing, CompletableFuture<Boolean> wake) {}

    private final List<Input> inputs;
    private final Dealer dealer;
    private final Simulator.Interceptor interceptor;
    private final boolean restarting;
    private final byte[] salt = new byte[32];
    private final Map<String, List<byte[]>> keys = new ConcurrentHashMap<>();
    private final Map<String, Semaphore> turns = new ConcurrentHashMap<>();
    private final Map<String, Map<Integer, Entry>> entries = new HashMap<>();
    private final List<Simulation.Post> transcript = new ArrayList<>();
    private final List<Waiter> waiters = new ArrayList<>();
    private int unfinished;
    private volatile @Nullable Throwable failure;

    public MemoryLog(List<Input> inputs, Dealer dealer, Simulator.Interceptor interceptor, boolean restarting) {
        this.inputs = List.copyOf(inputs);
        this.unfinished = inputs.size();
        this.dealer = dealer;
        this.interceptor = interceptor;
        this.restarting = restarting;
        new SecureRandom().nextBytes(salt);
    }

    public synchronized List<Simulation.Post> transcript() {
        return List.copyOf(transcript);
    }

    /** Throws what stopped the first party to fail, if any did. */
    public void rethrowFailure() {
        Workers.rethrow(failure);
    }

    List<Input> inputs() {
        return inputs;
    }

    byte[] salt() {
        return salt;
    }

    boolean restarting() {
        return restarting;
    }

    boolean failed() {
        return failure != null;
    }

    Semaphore turn(String key) {
        return turns.computeIfAbsent(key, ignored -> new Semaphore(1));
    }

    byte[] keyShare(int party, String cryptosystem, int keyBits, int threshold) {
        return keys.computeIfAbsent(
                        cryptosystem + "/" + keyBits + "/" + threshold,
                        ignored -> dealer.deal(cryptosystem, keyBits, inputs.size(), threshold))
                .get(party - 1);
    }

    synchronized List<Integer> senders(String key) {
        return new ArrayList<>(entries.getOrDefault(key, Map.of()).keySet());
    }

    synchronized @Nullable Entry find(int sender, String key) {
        return entries.getOrDefault(key, Map.of()).get(sender);
    }

    synchronized void append(int sender, int recipient, String key, int round, Draft<byte[], byte[]> draft) {
        String step = LoggedParty.stepOf(key);
        byte[] message = interceptor.intercept(sender, step, draft.message());
        Simulation.Post post = new Simulation.Post(sender, recipient, step, round, message.length, draft.note().length);
        transcript.add(post);
        entries.computeIfAbsent(key, ignored -> new LinkedHashMap<>())
                .put(sender, new Entry(post, new Draft<>(message, draft.note())));
        waiters.removeIf(waiter -> waiter.step().equals(step)
                && waiter.missing().get().isEmpty()
                && waiter.wake().complete(true));
    }

    /** Completes with true once nobody is missing, or with false if the run fails first. */
    synchronized CompletableFuture<Boolean> whenPosted(int party, String step, Supplier<List<Integer>> missing) {
        if (failed() || missing.get().isEmpty()) {
            return CompletableFuture.completedFuture(!failed());
        }
        Waiter waiter = new Waiter(party, step, missing, new CompletableFuture<>());
        waiters.add(waiter);
        failIfStuck();
        return waiter.wake();
    }

    synchronized void stopWaiting(int party) {
        waiters.removeIf(waiter -> waiter.party() == party);
    }

    synchronized void finished() {
        unfinished--;
        failIfStuck();
    }

    synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
        waiters.forEach(waiter -> waiter.wake().complete(false));
        waiters.clear();
    }

    private void failIfStuck() {
        if (unfinished > 0 && waiters.size() == unfinished) {
            Waiter first = waiters.get(0);
            fail(new ProtocolFault("The run is stuck: party " + first.party() + " waits for step " + first.step()
                    + " from " + first.missing().get() + ", who will never take it."));
        }
    }
}
