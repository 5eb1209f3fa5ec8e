package org.parley.web.internal.platform;

import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.parley.client.account.spi.Transport;
import org.parley.wire.Refusal;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.ServerConnection;
import org.parley.wire.spi.rpc.WebChallenge;

/** All connections of this worker. Each goes to the page's own origin, whatever address a link names. */
public final class BrowserSockets {
    private final WorkerHost host;
    private final List<BrowserConnection> open = new ArrayList<>();
    private boolean news;

    public BrowserSockets(WorkerHost host) {
        this.host = host;
    }

    /** Whether, since the last time of asking, the relay has announced an entry or ended a connection. */
    public boolean takeNews() {
        open.removeIf(connection -> !connection.isOpen());
        boolean found = news;
        news = false;
        return found;
    }

    public Transport newTransport() {
        return new Transport() {
            private boolean closed;

            @Override
            public ServerConnection connect(Endpoint server, Consumer<Push> pushes) {
                return open(server, pushes);
            }

            @Override
            public boolean pause(Duration time) {
                if (!closed) {
                    host.sleep((int) time.toMillis()).await();
                }
                return !closed;
            }

            @Override
            public void close() {
                closed = true;
            }
        };
    }

    private ServerConnection open(Transport.Endpoint server, Consumer<Push> pushes) {
        BrowserConnection connection =
                new BrowserConnection(host.connect(server.role().wireName()), server.role(), push -> {
                    news |= push instanceof Push.News;
                    pushes.accept(push);
                });
        try {
            WebChallenge.authenticate(
                    connection,
                    host.origin(),
                    server.role(),
                    server.authority(),
                    server.own(),
                    server.revoked(),
                    Clock.systemUTC());
        } catch (Refusal e) {
            connection.close();
            throw e;
        }
        connection.whenEnded(cause -> news |= server.role() == Role.RELAY);
        open.add(connection);
        return connection;
    }
}
