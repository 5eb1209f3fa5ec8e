package org.parley.client.account.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.parley.client.account.Subscription;
import org.parley.client.account.spi.Transport;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.ServerConnection;

/**
 * A line to a server that connects when needed. Every request is safe to repeat, so one that meets a broken connection
 * is sent again, for a few seconds: enough to ride out a restart, and short enough to say "offline" promptly.
 * Of several addresses it takes any, and another when that one fails.
 */
public final class ReconnectingClient implements AutoCloseable {
    private static final long[] PAUSES_MILLIS = {0, 100, 400, 1000};
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Supplier<List<Address>> addresses;
    private final Function<Address, ServerConnection> dial;
    private final Runnable lookElsewhere;
    private final Observers<Boolean> state = new Observers<>();
    private final Transport transport;
    private volatile boolean closed;
    private volatile @Nullable ServerConnection connection;
    private @Nullable Address lastUsed;

    ReconnectingClient(
            Transport transport, Supplier<List<Address>> addresses, Function<Address, ServerConnection> dial) {
        this(transport, addresses, dial, () -> {});
    }

    /** {@code lookElsewhere} runs when no address answers, and may change the addresses. */
    ReconnectingClient(
            Transport transport,
            Supplier<List<Address>> addresses,
            Function<Address, ServerConnection> dial,
            Runnable lookElsewhere) {
        this.transport = transport;
        this.lookElsewhere = lookElsewhere;
        this.addresses = addresses;
        this.dial = dial;
    }

    static Refusal closed() {
        return new Refusal(Refusal.Code.UNAVAILABLE, "The client is closed.");
    }

    public <R> R call(Request<R> request) {
        long start = System.nanoTime();
        for (int attempt = 0; ; attempt++) {
            try {
                return callOnce(request);
            } catch (Refusal e) {
                boolean outOfTime = attempt > 0 && System.nanoTime() - start > PATIENCE.toNanos();
                if (!e.isTemporary()
                        || attempt == PAUSES_MILLIS.length
                        || outOfTime
                        || closed
                        || !transport.pause(Duration.ofMillis(PAUSES_MILLIS[attempt]))) {
                    throw e;
                }
            }
        }
    }

    /** For what can wait: it fails at once where {@link #call} would try again. */
    public <R> R callOnce(Request<R> request) {
        ServerConnection current = connected();
        try {
            return current.call(request);
        } catch (Refusal e) {
            // A relay that has lost its database still answers, and another may not have.
            if (e.code() == Refusal.Code.UNAVAILABLE && addresses.get().size() > 1) {
                current.close();
            }
            throw e;
        }
    }

    /** Sends a request if connected, without waiting for its answer. */
    public void tell(Request<?> request) {
        ServerConnection current = connection;
        if (current != null) {
            current.tell(request);
        }
    }

    public boolean isConnected() {
        ServerConnection current = connection;
        return current != null && current.isOpen();
    }

    /** Tells of each connection (true) and each loss of one (false). The listener must not block. */
    public Subscription watch(Consumer<Boolean> listener) {
        return state.add(listener);
    }

    private synchronized ServerConnection connected() {
        ServerConnection current = connection;
        if (current != null && current.isOpen()) {
            return current;
        }
        List<Address> candidates = new ArrayList<>(addresses.get());
        Collections.shuffle(candidates);
        candidates.sort(Comparator.comparing(address -> address.equals(lastUsed)));
        Refusal failure = new Refusal(Refusal.Code.UNAVAILABLE, "This installation has announced no relay.");
        for (Address address : candidates) {
            try {
                return adopt(address);
            } catch (Refusal e) {
                if (e.code() == Refusal.Code.REVOKED) {
                    throw e;
                }
                failure = e;
            }
        }
        if (!closed) {
            lookElsewhere.run();
        }
        throw failure;
    }

    private ServerConnection adopt(Address address) {
        if (closed) {
            throw closed();
        }
        ServerConnection fresh = dial.apply(address);
        connection = fresh;
        lastUsed = address;
        if (closed) {
            fresh.close();
        }
        state.publish(true);
        fresh.whenEnded(cause -> state.publish(false));
        return fresh;
    }

    @Override
    public void close() {
        closed = true;
        disconnect();
    }

    /** The next call connects anew. */
    void disconnect() {
        ServerConnection current = connection;
        if (current != null) {
            current.close();
        }
    }
}
