package org.parley.client.account.internal;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.security.Provider;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.parley.client.account.spi.Transport;
import org.parley.wire.spi.pki.Tls;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.ServerConnection;
import org.parley.wire.spi.rpc.TlsConnection;

/** TLS over sockets, on one event loop that starts with the first connection. */
public final class TlsTransport implements Transport {
    private final Clock clock;
    private final Optional<Provider> tls;
    private final CountDownLatch closed = new CountDownLatch(1);
    private @Nullable EventLoopGroup loop;

    public TlsTransport(Clock clock, Optional<Provider> tls) {
        this.clock = clock;
        this.tls = tls;
    }

    @Override
    public ServerConnection connect(Endpoint server, Consumer<Push> pushes) {
        return TlsConnection.open(
                loop(),
                server.address(),
                Tls.client(server.authority(), server.role(), server.own(), clock, tls, server.revoked()),
                server.role(),
                pushes);
    }

    @Override
    public boolean pause(Duration time) {
        try {
            return !closed.await(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private synchronized EventLoopGroup loop() {
        if (closed.getCount() == 0) {
            throw ReconnectingClient.closed();
        }
        if (loop == null) {
            loop = new NioEventLoopGroup(1, new DefaultThreadFactory("parley-network", true));
        }
        return loop;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The loop's thread is a daemon; nobody needs to wait for it.
    public synchronized void close() {
        closed.countDown();
        if (loop != null) {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
        }
    }
}
