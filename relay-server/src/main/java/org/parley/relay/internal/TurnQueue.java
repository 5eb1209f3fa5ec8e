package org.parley.relay.internal;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.parley.server.spi.Caller;
import org.parley.server.spi.Pools;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.rpc.RelayRequest;

/** Lends the turn at a step to one connection at a time, in the order of asking. It saves work; nothing rests on it. */
public final class TurnQueue implements AutoCloseable {
    private static final Duration SWEEP = Duration.ofMillis(250);

    private final Map<Step, Turn> turns = new HashMap<>();
    private final Clock clock;
    private final ExecutorService sweeper;

    private record Step(ChannelId channel, String name) {}

    private record Waiter(Caller caller, CompletableFuture<Boolean> granted) {}

    private final class Turn {
        private final List<Waiter> queue = new ArrayList<>();
        private Caller holder;
        private Instant expiry = Instant.MIN;

        Turn(Caller holder) {
            this.holder = holder;
        }

        void renew() {
            expiry = clock.instant().plus(RelayRequest.TakeTurn.LEASE);
        }

        /** Gives the turn to the first who still waits; false if nobody does. */
        boolean passOn() {
            while (!queue.isEmpty()) {
                Waiter next = queue.remove(0);
                if (next.caller().isConnected() && next.granted().complete(true)) {
                    holder = next.caller();
                    renew();
                    queue.removeIf(other ->
                            other.caller().equals(holder) && other.granted().complete(true));
                    return true;
                }
            }
            return false;
        }
    }

    public TurnQueue(Clock clock) {
        this.clock = clock;
        this.sweeper = Pools.repeat("relay-turns", SWEEP, this::endLapsed);
    }

    /** Completes with true once the caller has the turn, or with false when its patience ends. */
    synchronized CompletableFuture<Boolean> take(Caller caller, ChannelId channel, String step, Duration patience) {
        if (!caller.isConnected()) {
            return CompletableFuture.completedFuture(false);
        }
        Turn turn = turns.computeIfAbsent(new Step(channel, step), free -> new Turn(caller));
        if (turn.holder.equals(caller)) {
            turn.renew();
            return CompletableFuture.completedFuture(true);
        }
        CompletableFuture<Boolean> granted = new CompletableFuture<>();
        turn.queue.removeIf(waiter -> waiter.granted().isDone());
        turn.queue.add(new Waiter(caller, granted));
        return granted.completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    synchronized void end(Caller caller, ChannelId channel, String step) {
        turns.computeIfPresent(
                new Step(channel, step), (key, turn) -> !turn.holder.equals(caller) || turn.passOn() ? turn : null);
    }

    synchronized void endAll(Caller caller) {
        turns.values().removeIf(turn -> turn.holder.equals(caller) && !turn.passOn());
    }

    private synchronized void endLapsed() {
        Instant now = clock.instant();
        turns.values().removeIf(turn -> now.isAfter(turn.expiry) && !turn.passOn());
    }

    @Override
    public void close() {
        sweeper.shutdownNow();
    }
}
