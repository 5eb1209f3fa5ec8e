package org.parley.server.spi;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.Tls;
import org.parley.wire.spi.rpc.FrameCodec;
import org.parley.wire.spi.rpc.TlsConnection;

/** Listens for TLS connections and hands their calls to a {@link Service}. */
public final class Server implements AutoCloseable {
    private static final int WORKERS = 128;
    private static final int QUEUED_CALLS = 4096;
    private static final Duration GRACE = Duration.ofSeconds(10);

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
        String name = settings.credentials().get().certificate().role().wireName();
        Tls tls = Tls.server(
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
        loop = new NioEventLoopGroup(
                Runtime.getRuntime().availableProcessors(), new DefaultThreadFactory(name + "-io", true));
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.SO_BACKLOG, 1024)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
                    protected void initChannel(SocketChannel channel) {
                        Optional<ConnectionLimiter.Visitor> visitor = limiter.arrive(channel);
                        if (visitor.isEmpty()) {
                            channel.close();
                            return;
                        }
                        SslHandler ssl = new SslHandler(tls.newEngine());
                        ssl.setHandshakeTimeoutMillis(1000 * settings.site().limit(Limit.HANDSHAKE_SECONDS));
                        channel.pipeline()
                                .addLast(
                                        new LingeringClose(channel),
                                        new IdleStateHandler(settings.idle().toMillis(), 0, 0, TimeUnit.MILLISECONDS),
                                        ssl,
                                        new FrameCodec(Limits.CALL_VALUES),
                                        new ClientConnection(channel, visitor.get(), settings, service, workers));
                    }
                })
                // The JDK sets SO_REUSEADDR wherever that is safe, so a restart gets its port back at once.
                .bind(settings.bind())
                .awaitUninterruptibly();
        listener = bound.channel();
        if (!bound.isSuccess()) {
            stopThreads();
            Address address =
                    new Address(settings.bind().getHostString(), settings.bind().getPort());
            String reason = settings.bind().isUnresolved()
                    ? "unknown host"
                    : bound.cause().getMessage();
            throw new Refusal(
                    Refusal.Code.UNAVAILABLE,
                    "The " + name + " cannot listen on " + address + " (" + reason
                            + "). Choose another address or port, or stop the program that has it.",
                    bound.cause());
        }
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
            stopThreads();
        }
    }

    private void stopThreads() {
        Pools.stop(workers, GRACE);
        loop.shutdownGracefully(0, GRACE.toMillis(), TimeUnit.MILLISECONDS).awaitUninterruptibly();
    }
}
