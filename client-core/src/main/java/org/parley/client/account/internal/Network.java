package org.parley.client.account.internal;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.security.Provider;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.parley.wire.internal.Address;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.pki.Certificate;
import org.parley.wire.internal.pki.Credentials;
import org.parley.wire.internal.pki.Role;
import org.parley.wire.internal.pki.Tls;
import org.parley.wire.internal.rpc.Connection;
import org.parley.wire.internal.rpc.Push;

/** The one event loop that a client's connections share. It starts with the first of them. */
public final class Network implements AutoCloseable {
    private final Clock clock;
    private final Optional<Provider> tls;
    private @Nullable EventLoopGroup loop;
    private boolean closed;

    public Network(Clock clock) {
        this(clock, Optional.empty());
    }

    public Network(Clock clock, Optional<Provider> tls) {
        this.tls = tls;
        this.clock = clock;
    }

    Connection connect(
            Address address,
            Role server,
            Bytes authority,
            Optional<Credentials> own,
            Predicate<Certificate> revoked,
            Consumer<Push> pushes) {
        return Connection.open(
                loop(), address, Tls.client(authority, server, own, clock, tls, revoked), server, pushes);
    }

    /** Repeats a task that does not block, until the returned future is cancelled. */
    public Future<?> every(Duration period, Runnable task) {
        return loop().scheduleAtFixedRate(task, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }

    private synchronized EventLoopGroup loop() {
        if (closed) {
            throw Line.closed();
        }
        if (loop == null) {
            loop = new NioEventLoopGroup(1, new DefaultThreadFactory("parley-network", true));
        }
        return loop;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The loop's thread is a daemon; nobody needs to wait for it.
    public synchronized void close() {
        closed = true;
        if (loop != null) {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
        }
    }
}
