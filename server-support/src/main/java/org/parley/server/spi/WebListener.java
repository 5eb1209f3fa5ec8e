package org.parley.server.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.TooLongHttpContentException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.WebUrl;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A process's door for browsers, in plain HTTP: the app's files, and a WebSocket to each of its {@link Server}s. It logs no
 * request. Close it after those servers, whose WebSockets run on its threads.
 */
public final class WebListener implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebListener.class);
    private static final String FILES = "/org/parley/web/files/";
    private static final int LINE_BYTES = 4096;
    /** Browsers add the cookies of every other site under the same domain. */
    private static final int HEADER_BYTES = 16 << 10;

    private final Settings settings;
    private final ServerContext site;
    private final Map<String, Server> servers = new ConcurrentHashMap<>();
    private final Map<Origin, Integer> byOrigin = new HashMap<>();
    private final StaticFiles files;
    private final EventLoopGroup loop = Listeners.newLoop("web");
    private final Channel listener;
    private final WebUrl url;
    private final List<String> origins;
    private final WebResponses responses;
    private int connections;
    private volatile boolean servesPage;

    /**
     * How to listen.
     *
     * @param url where browsers find the page, if not on loopback at the bound port
     */
    public record Settings(InetSocketAddress bind, Optional<WebUrl> url, Proxies proxies) {}

    WebListener(Settings settings, ServerContext site, String folder) {
        this.settings = settings;
        this.site = site;
        files = new StaticFiles(folder);
        listener = Listeners.bind("browser app", settings.bind(), loop, this::accept);
        url = settings.url().orElseGet(() -> new WebUrl(false, new Address(loopbackHost(), port()), ""));
        origins = originsOf(url);
        responses = new WebResponses(origins);
        Listeners.open(listener);
        LOG.atInfo().addKeyValue("port", port()).log("The browser app listens");
    }

    public static WebListener start(Settings settings, ServerContext site) {
        return new WebListener(settings, site, FILES);
    }

    public int port() {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    /** Where browsers find the page. */
    public WebUrl url() {
        return url;
    }

    /** Leads the WebSocket path that has the name of this server's role to it. */
    public void route(Server server) {
        servers.put(server.name(), server);
    }

    /** Serves the app's files from now on, and this as {@code server.json}. */
    public void servePage(String serverJson) {
        files.put("server.json", StaticFiles.Content.of("application/json", serverJson.getBytes(UTF_8)));
        servesPage = true;
    }

    @Override
    public synchronized void close() {
        if (!loop.isShuttingDown()) {
            listener.close().awaitUninterruptibly();
            files.close();
            loop.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }

    private String loopbackHost() {
        InetAddress bound = settings.bind().getAddress();
        if (!bound.isLoopbackAddress()) {
            return "127.0.0.1";
        }
        return bound instanceof Inet6Address ? "::1" : bound.getHostAddress();
    }

    /** People type loopback either way. */
    private static List<String> originsOf(WebUrl url) {
        Address address = url.address();
        return (address.isLoopback() ? Stream.of(address.host(), "127.0.0.1", "localhost") : Stream.of(address.host()))
                .distinct()
                .map(host -> new WebUrl(url.secure(), new Address(host, address.port()), "").origin())
                .toList();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
    private void accept(SocketChannel channel, InetAddress peer) {
        if (!admit(peer)) {
            channel.close();
            return;
        }
        channel.pipeline()
                .addLast(
                        new LingeringClose(channel),
                        new HttpServerCodec(LINE_BYTES, HEADER_BYTES, LINE_BYTES),
                        new WithoutContent(),
                        new HttpConnection(channel, peer, this));
    }

    /** Counts a connection while it speaks HTTP. As a WebSocket, its server counts it. */
    private boolean admit(InetAddress peer) {
        synchronized (byOrigin) {
            if (!settings.proxies().include(peer)
                    && byOrigin.getOrDefault(Origin.of(peer), 0) >= site.limit(Limit.CONNECTIONS_PER_ADDRESS)) {
                site.monitor().refused(Limit.CONNECTIONS_PER_ADDRESS);
                return false;
            }
            if (connections >= site.limit(Limit.CONNECTIONS)) {
                site.monitor().refused(Limit.CONNECTIONS);
                return false;
            }
            connections++;
            byOrigin.merge(Origin.of(peer), 1, Integer::sum);
            return true;
        }
    }

    void release(InetAddress peer) {
        synchronized (byOrigin) {
            connections--;
            byOrigin.computeIfPresent(Origin.of(peer), (origin, count) -> count > 1 ? count - 1 : null);
        }
    }

    /** How long a connection may take over each request, idle time included. */
    Duration patience() {
        return Duration.ofSeconds(site.limit(Limit.HANDSHAKE_SECONDS));
    }

    WebResponses responses() {
        return responses;
    }

    Optional<Server> serverAt(String name) {
        return Optional.ofNullable(servers.get(name));
    }

    CompletableFuture<Optional<StaticFiles.Content>> file(String name) {
        return servesPage ? files.find(name) : CompletableFuture.completedFuture(Optional.empty());
    }

    /** The origin that a request names, if it names just one and that is the page's. */
    Optional<String> ownOrigin(List<String> named) {
        return origins.stream().filter(own -> named.equals(List.of(own))).findFirst();
    }

    InetAddress client(InetAddress peer, List<String> forwardedFor) {
        return settings.proxies().client(peer, forwardedFor);
    }

    /** No request has a body. The aggregator's own answer to one would keep the connection, whether or not it is read. */
    private static final class WithoutContent extends HttpObjectAggregator {
        WithoutContent() {
            super(0, true);
        }

        @Override
        protected void handleOversizedMessage(ChannelHandlerContext context, HttpMessage oversized) {
            context.fireExceptionCaught(new TooLongHttpContentException());
        }
    }
}
