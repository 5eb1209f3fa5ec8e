package org.parley.it;

import java.net.http.HttpClient;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.parley.client.account.internal.TlsTransport;
import org.parley.client.account.spi.Transport;
import org.parley.server.spi.WebSocketConnection;
import org.parley.wire.spi.WebUrl;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.ServerConnection;
import org.parley.wire.spi.rpc.WebChallenge;

/** Reaches the servers as the page does: by the WebSockets beside it, whatever addresses a link names. */
final class WebTransport implements Transport {
    private final WebUrl page;
    private final Clock clock;
    private final HttpClient http;
    private final Transport pauses;

    WebTransport(WebUrl page, Clock clock) {
        this(page, clock, WebSocketConnection.HTTP);
    }

    WebTransport(WebUrl page, Clock clock, HttpClient http) {
        this.http = http;
        this.page = page;
        this.clock = clock;
        this.pauses = new TlsTransport(clock, Optional.empty());
    }

    @Override
    public ServerConnection connect(Endpoint server, Consumer<Push> pushes) {
        ServerConnection fresh = new WebSocketConnection(
                http.newWebSocketBuilder().header("Origin", page.origin()), page, server.role(), pushes);
        WebChallenge.authenticate(
                fresh, page.origin(), server.role(), server.authority(), server.own(), server.revoked(), clock);
        return fresh;
    }

    @Override
    public boolean pause(Duration time) {
        return pauses.pause(time);
    }

    @Override
    public void close() {
        pauses.close();
    }
}
