package org.parley.server.spi;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.timeout.IdleStateEvent;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.parley.wire.Refusal;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.rpc.Frame;
import org.parley.wire.spi.rpc.FrameCodec;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.Request;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's connection. All state but {@link #user} and {@link #ended} belongs to the event loop.
 *
 * <p>Its memory is bounded: while calls wait for a worker, or the client does not take its answers, nothing more is read.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close surfaces as the channel going inactive.
final class ClientConnection extends SimpleChannelInboundHandler<Frame> implements Caller {
    /** Calls on worker threads. Further ones wait. */
    static final int RUNNING_CALLS = 8;

    /** Calls begun and not yet answered, such as those queued for a turn. Further ones are refused. */
    static final int OPEN_CALLS = 256;

    /** Pushes kept for a client that lags. Past that it is cut off, and catches up when it reconnects. */
    static final int UNSENT_PUSHES = 4096;

    private static final Logger LOG = LoggerFactory.getLogger(ClientConnection.class);

    private final Channel channel;
    private final ConnectionLimiter.Visitor visitor;
    private final Server.Settings settings;
    private final Service service;
    private final Executor workers;
    private final Deque<Frame.Call> waiting = new ArrayDeque<>();
    private final Map<Object, Push> unsent = new LinkedHashMap<>();
    private int running;
    private int open;
    private boolean advancing;
    private volatile @Nullable Certificate user;
    private volatile boolean ended;

    ClientConnection(
            Channel channel,
            ConnectionLimiter.Visitor visitor,
            Server.Settings settings,
            Service service,
            Executor workers) {
        this.channel = channel;
        this.visitor = visitor;
        this.settings = settings;
        this.service = service;
        this.workers = workers;
    }

    @Override
    public Origin origin() {
        return visitor.origin();
    }

    @Override
    public Certificate certificate() {
        Certificate known = user;
        if (known == null) {
            throw new Refusal(Refusal.Code.UNTRUSTED, "This needs a user's certificate. Register first.");
        }
        return known;
    }

    @Override
    public boolean isConnected() {
        return !ended;
    }

    @Override
    public void push(Push push) {
        later(() -> {
            if (push instanceof Push.News news) {
                unsent.merge(
                        news.channel(), news, (old, fresh) -> ((Push.News) old).head() > news.head() ? old : fresh);
            } else {
                unsent.put(((Push.Presence) push).user(), push);
            }
            if (unsent.size() > UNSENT_PUSHES) {
                refuse(new Refusal(Refusal.Code.UNAVAILABLE, "This connection fell too far behind."));
            }
            advance();
        });
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof PeerIdentified peer) {
            identify(peer.certificate());
        } else if (event instanceof IdleStateEvent && (waiting.isEmpty() || running == 0)) {
            // Otherwise the silence is ours: reading has paused until a worker is done.
            refuse(new Refusal(Refusal.Code.UNAVAILABLE, "The connection was idle for too long."));
        }
    }

    /** A WebSocket has no trust manager and a resumed TLS session skips it, so the certificate is checked here. */
    private void identify(Optional<Certificate> shown) {
        try {
            if (shown.isPresent()) {
                shown.get()
                        .issuedBy(settings.credentials().get().authority(), Role.USER)
                        .requireValidAt(settings.site().clock().instant());
            }
            visitor.admit(shown.map(certificate -> certificate.person().id()), refusal -> later(() -> refuse(refusal)));
            if (shown.isPresent()) {
                user = shown.get();
                service.connected(this);
            }
        } catch (Refusal e) {
            refuse(e);
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Frame frame) {
        if (!(frame instanceof Frame.Call call) || call.id() <= Frame.CONNECTION) {
            refuse(Refusal.malformed("a client may only send calls, with ids from 1"));
        } else if (!ended) {
            waiting.add(call);
            advance();
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        advance();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Optional<Refusal> refusal = FrameCodec.refusalIn(cause);
        if (refusal.isPresent()) {
            refuse(refusal.get());
        } else {
            LOG.debug("A connection failed: {}", cause.getClass().getName());
            end();
            channel.close();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end();
    }

    /** Sends pushes and begins calls for as long as the client keeps up. A write may call this again from within. */
    private void advance() {
        if (advancing) {
            return;
        }
        advancing = true;
        try {
            while (!ended && channel.isWritable()) {
                if (!unsent.isEmpty()) {
                    Push next = requireNonNull(
                            unsent.remove(unsent.keySet().iterator().next()));
                    channel.writeAndFlush(new Frame.Notice(next.toFields()));
                } else if (!waiting.isEmpty() && running < RUNNING_CALLS) {
                    begin(waiting.remove());
                } else {
                    break;
                }
            }
        } finally {
            advancing = false;
        }
        channel.config().setAutoRead(ended || waiting.isEmpty());
    }

    private void begin(Frame.Call call) {
        open++;
        long began = System.nanoTime();
        try {
            visitor.spendCall();
            if (call.operation().equals(Request.Ping.OPERATION) || service.isImmediate(call.operation())) {
                serve(call, began);
            } else if (open > OPEN_CALLS) {
                throw new Refusal(Refusal.Code.TOO_FAST, "A connection may have " + OPEN_CALLS + " unanswered calls.");
            } else {
                workers.execute(() -> work(call, began));
                running++;
            }
        } catch (Refusal | RejectedExecutionException e) {
            fail(call.id(), call.operation(), began, e);
        }
    }

    /** The answer is queued before the worker's place is freed, so unread answers hold back further calls. */
    private void work(Frame.Call call, long began) {
        try {
            serve(call, began);
        } finally {
            later(() -> {
                running--;
                advance();
            });
        }
    }

    private void serve(Frame.Call call, long began) {
        long id = call.id();
        String operation = call.operation();
        CompletableFuture.completedFuture(call)
                .thenCompose(asked -> asked.operation().equals(Request.Ping.OPERATION)
                        ? Service.answer(new Request.Ping(), true)
                        : service.serve(this, asked.operation(), asked.arguments()))
                .whenComplete((result, failure) -> {
                    if (failure == null) {
                        visitor.count(operation, "ok", began);
                        answer(id, new Frame.Success(id, result));
                    } else {
                        fail(id, operation, began, failure);
                    }
                });
    }

    private void fail(long id, String operation, long began, Throwable failure) {
        Refusal refusal = Faults.refusalFor(failure);
        visitor.count(operation, refusal.code().wireName(), began);
        answer(id, new Frame.Failure(id, refusal));
    }

    private void answer(long id, Frame answer) {
        if (channel.eventLoop().inEventLoop() && advancing) {
            // Ahead of any push that the call's effects have caused since.
            send(id, answer);
        } else {
            later(() -> send(id, answer));
        }
    }

    private void send(long id, Frame answer) {
        open--;
        if (!ended) {
            channel.writeAndFlush(answer).addListener(write -> {
                if (!write.isSuccess()) {
                    FrameCodec.refusalIn(write.cause())
                            .filter(refusal -> answer instanceof Frame.Success)
                            .ifPresent(refusal -> channel.writeAndFlush(new Frame.Failure(id, refusal)));
                }
            });
        }
    }

    private void refuse(Refusal refusal) {
        if (!ended) {
            LOG.debug("Ending a connection: {}", refusal.code().wireName());
            end();
            channel.writeAndFlush(new Frame.Failure(Frame.CONNECTION, refusal));
            channel.close();
        }
    }

    private void end() {
        if (!ended) {
            ended = true;
            waiting.clear();
            unsent.clear();
            if (user != null) {
                service.disconnected(this);
            }
        }
    }

    private void later(Runnable task) {
        try {
            channel.eventLoop().execute(task);
        } catch (RejectedExecutionException e) {
            LOG.debug("The server stopped before a client could be told");
        }
    }
}
