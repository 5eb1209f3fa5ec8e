package org.parley.server.spi;

import io.netty.channel.socket.SocketChannel;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.parley.wire.Refusal;
import org.parley.wire.spi.RefusalReason;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.rpc.Request;

/** Keeps count of a server's connections and their calls, and turns away what is past a limit. Thread-safe. */
final class ConnectionLimiter {
    /** Connections past a limit that may still finish their handshake, so that they can be told. Further ones are just closed. */
    private static final int TOLD_AT_ONCE = 64;

    private final String server;
    private final ServerContext site;
    private final Service service;
    private final RateLimit<Object> calls;
    private final Map<Origin, Integer> byOrigin = new HashMap<>();
    private final Map<UserId, Map<Visitor, Consumer<Refusal>>> byUser = new HashMap<>();
    private int inside;
    private int beingTold;

    /** One connection. */
    final class Visitor {
        private final Origin origin;
        private final Optional<Refusal> unwelcome;
        private Optional<UserId> user = Optional.empty();

        private Visitor(Origin origin, Optional<Refusal> unwelcome) {
            this.origin = origin;
            this.unwelcome = unwelcome;
        }

        Origin origin() {
            return origin;
        }

        /** Lets the connection in after its handshake, or refuses. {@code showOut} ends it, and must not block. */
        void admit(Optional<UserId> shown, Consumer<Refusal> showOut) {
            if (unwelcome.isPresent()) {
                throw unwelcome.get();
            }
            shown.ifPresent(id -> seat(id, this, showOut));
            user = shown;
        }

        void spendCall() {
            calls.spend(user.isPresent() ? user.get() : origin);
        }

        void count(String operation, String outcome, long beganNanos) {
            // A client chooses the name, so only known ones become labels.
            boolean known = operation.equals(Request.Ping.OPERATION)
                    || service.operations().contains(operation);
            site.monitor().called(server, known ? operation : "unknown", outcome, System.nanoTime() - beganNanos);
        }
    }

    ConnectionLimiter(String server, ServerContext site, Service service) {
        this.server = server;
        this.site = site;
        this.service = service;
        this.calls = new RateLimit<>(site, Limit.CALLS_PER_MINUTE, Duration.ofMinutes(1));
        site.monitor().gauge(Monitor.Reading.CONNECTIONS, server, this::inside);
    }

    /** Counts a connection until it closes; nothing if it should be closed at once. */
    @SuppressWarnings("FutureReturnValueIgnored") // The listener cannot fail.
    synchronized Optional<Visitor> arrive(SocketChannel channel, InetAddress from) {
        Origin origin = Origin.of(from);
        Optional<Refusal> unwelcome =
                reached(origin).map(limit -> site.past(limit, Refusal.Code.TOO_FAST, "Try again later."));
        if (unwelcome.isEmpty()) {
            inside++;
            byOrigin.merge(origin, 1, Integer::sum);
        } else if (beingTold < TOLD_AT_ONCE) {
            beingTold++;
        } else {
            return Optional.empty();
        }
        Visitor visitor = new Visitor(origin, unwelcome);
        channel.closeFuture().addListener(closed -> leave(visitor));
        return Optional.of(visitor);
    }

    synchronized void showOutShunned() {
        byUser.forEach((user, connections) -> {
            if (service.shuns(user)) {
                connections.values().forEach(showOut -> showOut.accept(Service.revoked()));
            }
        });
    }

    private Optional<Limit> reached(Origin origin) {
        if (byOrigin.getOrDefault(origin, 0) >= site.limit(Limit.CONNECTIONS_PER_ADDRESS)) {
            return Optional.of(Limit.CONNECTIONS_PER_ADDRESS);
        }
        return Optional.of(Limit.CONNECTIONS).filter(limit -> inside >= site.limit(limit));
    }

    private synchronized void seat(UserId user, Visitor visitor, Consumer<Refusal> showOut) {
        if (service.shuns(user)) {
            throw Service.revoked();
        }
        if (byUser.getOrDefault(user, Map.of()).size() >= site.limit(Limit.CONNECTIONS_PER_ACCOUNT)) {
            throw RefusalReason.TOO_MANY_DEVICES.of(
                    site.past(Limit.CONNECTIONS_PER_ACCOUNT, Refusal.Code.TOO_FAST, "Close Parley on another device."));
        }
        byUser.computeIfAbsent(user, absent -> new HashMap<>(2)).put(visitor, showOut);
    }

    private synchronized void leave(Visitor visitor) {
        if (visitor.unwelcome.isPresent()) {
            beingTold--;
            return;
        }
        inside--;
        byOrigin.computeIfPresent(visitor.origin, (origin, count) -> count > 1 ? count - 1 : null);
        visitor.user.ifPresent(user -> byUser.computeIfPresent(user, (id, connections) -> {
            connections.remove(visitor);
            return connections.isEmpty() ? null : connections;
        }));
    }

    private synchronized int inside() {
        return inside;
    }
}
