package org.parley.server.spi;

import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleStateHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.Tls;
import org.parley.wire.spi.rpc.FrameCodec;
import org.parley.wire.spi.rpc.TlsConnection;

/** Listens for TLS connections, takes WebSockets from a {@link WebListener}, and hands the calls of both to a {@link Service}. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
public final class Server implements AutoCloseable {
    private static final int WORKERS = 128;
    private static final int QUEUED_CALLS = 4096;
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final String name;
    private final Settings settings;
    private final Service service;
    private final Tls tls;
    private final Set<Channel> webSockets = ConcurrentHashMap.newKeySet();
    private final ExecutorService workers;
    private final EventLoopGroup loop;
    private final Channel listener;
    private final ConnectionLimiter limiter;

    /**
     * How to listen.
     *
     * @param credentials asked at every handshake, so that they can be renewed
     * @param idle how long a client may be silent
     */
    public record Settings(
            InetSocketAddress bind, Supplier<Credentials> credentials, ServerContext site, Duration idle) {
        public Settings(InetSocketAddress bind, Supplier<Credentials> credentials, ServerContext site) {
            this(bind, credentials, site, TlsConnection.PING_INTERVAL.multipliedBy(3));
        }
    }

    private Server(Settings settings, Service service) {
        this.settings = settings;
        this.service = service;
        name = settings.credentials().get().certificate().role().wireName();
        tls = Tls.server(
                settings.credentials(), Set.of(Role.USER), settings.site().clock());
        limiter = new ConnectionLimiter(name, settings.site(), service);
        settings.site()
                .monitor()
                .gauge(
                        Monitor.Reading.CERTIFICATE_EXPIRY,
                        name,
                        () -> settings.credentials()
                                .get()
                                .certificate()
                                .expiry()
                                .getEpochSecond());
        workers = Pools.bounded(name + "-worker", WORKERS, QUEUED_CALLS);
        loop = Listeners.newLoop(name);
        listener = Listeners.bind(name, settings.bind(), loop, this::acceptTls);
        Listeners.open(listener);
    }

    public static Server start(Settings settings, Service service) {
        return new Server(settings, service);
    }

    public int port() {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    /** Ends the connections of those whom the service now {@linkplain Service#shuns shuns}. */
    public void showOutShunned() {
        limiter.showOutShunned();
    }

    /** Stops listening, gives running calls a moment to be answered, and ends every connection. */
    @Override
    public synchronized void close() {
        if (!loop.isShuttingDown()) {
            listener.close().awaitUninterruptibly();
            Pools.stop(workers, GRACE);
            endWebSockets();
            loop.shutdownGracefully(0, GRACE.toMillis(), TimeUnit.MILLISECONDS).awaitUninterruptibly();
        }
    }

    String name() {
        return name;
    }

    boolean isStopping() {
        return !listener.isOpen();
    }

    private void acceptTls(SocketChannel channel, InetAddress from) {
        arrive(channel, from).ifPresent(connection -> {
            SslHandler ssl = new SslHandler(tls.newEngine());
            ssl.setHandshakeTimeoutMillis(1000 * settings.site().limit(Limit.HANDSHAKE_SECONDS));
            FrameCodec frames = new FrameCodec(Limits.CALL_VALUES);
            channel.pipeline()
                    .addLast(
                            new LingeringClose(channel),
                            idleTimer(),
                            ssl,
                            frames,
                            new TlsHandshake(ssl, frames),
                            connection);
        });
    }

    /** Takes over a connection that a page of {@code origin} has just made a WebSocket. */
    void acceptWebSocket(SocketChannel channel, InetAddress from, String origin) {
        arrive(channel, from).ifPresent(connection -> {
            WebSocketFrames frames = new WebSocketFrames(channel.pipeline());
            channel.pipeline()
                    .addFirst(idleTimer())
                    .addLast(
                            frames,
                            new WebHandshake(origin, settings.credentials().get(), settings.site(), frames),
                            connection);
            webSockets.add(channel);
            channel.closeFuture().addListener(closed -> webSockets.remove(channel));
            if (isStopping()) {
                LingeringClose.closeAtOnce(channel);
            }
        });
    }

    private Optional<ClientConnection> arrive(SocketChannel channel, InetAddress from) {
        Optional<ConnectionLimiter.Visitor> visitor = limiter.arrive(channel, from);
        if (visitor.isEmpty()) {
            channel.close();
        }
        return visitor.map(counted -> new ClientConnection(channel, counted, settings, service, workers));
    }

    private IdleStateHandler idleTimer() {
        return new IdleStateHandler(settings.idle().toMillis(), 0, 0, TimeUnit.MILLISECONDS);
    }

    /** Their threads go on, so this waits until the service has heard of each end. */
    private void endWebSockets() {
        List<Channel> open = List.copyOf(webSockets);
        open.forEach(LingeringClose::closeAtOnce);
        open.forEach(channel -> channel.closeFuture().awaitUninterruptibly());
        open.stream()
                .map(Channel::eventLoop)
                .distinct()
                .filter(thread -> !thread.isShuttingDown())
                .forEach(thread -> thread.submit(() -> {}).awaitUninterruptibly());
    }
}
