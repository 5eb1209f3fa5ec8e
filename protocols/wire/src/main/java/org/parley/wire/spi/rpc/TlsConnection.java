package org.parley.wire.spi.rpc;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.Tls;

/** A connection over TLS. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close surfaces as the channel going inactive.
public final class TlsConnection implements ServerConnection {
    /** A client pings when it has sent nothing for this long. Either side gives up after three times that silence. */
    public static final Duration PING_INTERVAL = Duration.ofSeconds(30);

    private static final int CONNECT_MILLIS = 10_000;

    private final String peer;
    private final Consumer<Push> pushes;
    private final AtomicLong lastId = new AtomicLong();
    private final Map<Long, CompletableFuture<Fields>> pending = new ConcurrentHashMap<>();
    private final CompletableFuture<Refusal> ended = new CompletableFuture<>();
    private final ChannelFuture connecting;

    private TlsConnection(EventLoopGroup loop, Address address, Tls tls, Role server, Consumer<Push> pushes) {
        this.peer = server.wireName() + " at " + address;
        this.pushes = pushes;
        this.connecting = new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline()
                                .addLast(
                                        new IdleStateHandler(
                                                3 * PING_INTERVAL.toMillis(),
                                                PING_INTERVAL.toMillis(),
                                                0,
                                                TimeUnit.MILLISECONDS),
                                        new SslHandler(tls.newEngine()),
                                        new FrameCodec(),
                                        new Handler());
                    }
                })
                // Resolved here, so that a slow name look-up holds up the caller and not the event loop.
                .connect(new InetSocketAddress(address.host(), address.port()));
    }

    /**
     * Connects, and waits for a first answer: in TLS 1.3 a refused client sees its own handshake succeed.
     *
     * @param pushes called on the event loop, so it must not block
     */
    public static TlsConnection open(
            EventLoopGroup loop, Address address, Tls tls, Role server, Consumer<Push> pushes) {
        TlsConnection connection = new TlsConnection(loop, address, tls, server, pushes);
        try {
            if (!connection.connecting.await().isSuccess()) {
                throw connection.explain(connection.connecting.cause());
            }
            connection.call(new Request.Ping());
            return connection;
        } catch (InterruptedException e) {
            connection.close();
            throw interrupted(e);
        } catch (Refusal e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public <R> R call(Request<R> request) {
        try {
            return request.reply().read().apply(send(request).get());
        } catch (ExecutionException e) {
            throw explain(e);
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    @Override
    public void tell(Request<?> request) {
        send(request);
    }

    @Override
    public boolean isOpen() {
        return !ended.isDone();
    }

    @Override
    public void whenEnded(Consumer<Refusal> listener) {
        ended.thenAccept(listener);
    }

    @Override
    public void close() {
        end(new Refusal(Refusal.Code.UNAVAILABLE, "The connection to the " + peer + " is closed."));
        connecting.channel().close();
    }

    private CompletableFuture<Fields> send(Request<?> request) {
        long id = lastId.incrementAndGet();
        CompletableFuture<Fields> answer = new CompletableFuture<>();
        pending.put(id, answer);
        if (ended.isDone()) {
            end(ended.join());
            return answer;
        }
        connecting
                .channel()
                .writeAndFlush(new Frame.Call(id, request.operation(), request.arguments()))
                .addListener(write -> {
                    if (!write.isSuccess()) {
                        // Only the encoder's own refusal is about this call; anything else ends the connection.
                        FrameCodec.refusalIn(write.cause())
                                .filter(refusal -> refusal.code() == Refusal.Code.TOO_LARGE)
                                .ifPresent(refusal -> settle(id).completeExceptionally(refusal));
                    }
                });
        return answer;
    }

    private CompletableFuture<Fields> settle(long id) {
        CompletableFuture<Fields> answer = pending.remove(id);
        return answer == null ? new CompletableFuture<>() : answer;
    }

    private void end(Refusal cause) {
        ended.complete(cause);
        pending.keySet().forEach(id -> settle(id).completeExceptionally(ended.join()));
    }

    private Refusal explain(Throwable thrown) {
        boolean handshake = false;
        Throwable root = thrown;
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof Refusal refusal) {
                return handshake
                        ? new Refusal(
                                Refusal.Code.UNTRUSTED,
                                "The " + peer + " is not to be trusted. " + refusal.getMessage(),
                                thrown)
                        : refusal.causedBy(thrown);
            }
            handshake |= cause instanceof SSLHandshakeException;
            root = cause;
        }
        String detail = Objects.toString(root.getMessage(), root.getClass().getSimpleName());
        // TLS libraries tell which alert came only in their message.
        if (root instanceof SSLException && detail.contains("certificate")) {
            return new Refusal(
                    Refusal.Code.UNTRUSTED,
                    "The " + peer
                            + " refused this certificate: it is from another certificate authority, has lapsed, or has the wrong role.",
                    thrown);
        }
        return new Refusal(Refusal.Code.UNAVAILABLE, "Cannot reach the " + peer + " (" + detail + ").", thrown);
    }

    private static Refusal interrupted(InterruptedException e) {
        Thread.currentThread().interrupt();
        return new Refusal(Refusal.Code.UNAVAILABLE, "Stopped while waiting for a server.", e);
    }

    private final class Handler extends SimpleChannelInboundHandler<Frame> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, Frame frame) {
            if (frame instanceof Frame.Success success) {
                settle(success.id()).complete(success.result());
            } else if (frame instanceof Frame.Failure failure && failure.id() != Frame.CONNECTION) {
                settle(failure.id()).completeExceptionally(failure.refusal());
            } else if (frame instanceof Frame.Failure failure) {
                end(failure.refusal());
                context.close();
            } else if (frame instanceof Frame.Notice notice) {
                Push.from(notice.push()).ifPresent(pushes);
            }
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof IdleStateEvent idle) {
                if (idle.state() == IdleState.READER_IDLE) {
                    exceptionCaught(context, new IOException("it does not answer"));
                } else {
                    tell(new Request.Ping());
                }
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            end(explain(cause));
            context.close();
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            end(new Refusal(Refusal.Code.UNAVAILABLE, "The " + peer + " closed the connection."));
        }
    }
}
