package org.parley.server.spi;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.TooLongHttpContentException;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One connection to the {@link WebListener}, until it ends or becomes a WebSocket. It takes one request at a time. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close surfaces as the channel going inactive.
final class HttpConnection extends SimpleChannelInboundHandler<FullHttpRequest> {
    /** Enough for the largest file over a slow mobile line. */
    private static final Duration TO_TAKE_AN_ANSWER = Duration.ofMinutes(10);

    private final SocketChannel channel;
    private final InetAddress peer;
    private final WebListener listener;
    private @Nullable Future<?> deadline;
    private boolean answering;

    HttpConnection(SocketChannel channel, InetAddress peer, WebListener listener) {
        this.channel = channel;
        this.peer = peer;
        this.listener = listener;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        closeAfter(listener.patience());
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        cancelDeadline();
        listener.release(peer);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        if (answering) {
            channel.close();
            return;
        }
        answering = true;
        closeAfter(TO_TAKE_AN_ANSWER);
        String path = new QueryStringDecoder(request.uri()).rawPath();
        if (request.decoderResult().isFailure() || !path.startsWith("/")) {
            refuse(HttpResponseStatus.BAD_REQUEST, "That request is malformed or too large.");
        } else if (!List.of(HttpMethod.GET, HttpMethod.HEAD).contains(request.method())) {
            FullHttpResponse response =
                    listener.responses().error(HttpResponseStatus.METHOD_NOT_ALLOWED, "Pages here can only be read.");
            response.headers().set(HttpHeaderNames.ALLOW, "GET, HEAD");
            send(response, false);
        } else {
            String name = path.equals("/") ? "index.html" : path.substring(1);
            listener.serverAt(name)
                    .ifPresentOrElse(
                            server -> upgrade(request, server),
                            () -> sendFile(name, request.headers(), HttpUtil.isKeepAlive(request)));
        }
    }

    private void sendFile(String name, HttpHeaders asked, boolean keepAlive) {
        WebResponses responses = listener.responses();
        listener.file(name)
                .thenApply(found -> found.map(content -> responses.file(name, content, asked))
                        .orElseGet(() -> responses.error(HttpResponseStatus.NOT_FOUND, "There is no such page.")))
                .whenComplete((response, failure) -> {
                    if (failure == null) {
                        send(response, keepAlive);
                    } else {
                        Faults.log("reading a page", failure);
                        refuse(HttpResponseStatus.INTERNAL_SERVER_ERROR, "The page cannot be read.");
                    }
                });
    }

    private void upgrade(FullHttpRequest request, Server server) {
        HttpHeaders headers = request.headers();
        Optional<String> origin = listener.ownOrigin(headers.getAll(HttpHeaderNames.ORIGIN));
        if (origin.isEmpty()) {
            refuse(HttpResponseStatus.FORBIDDEN, "Only the page at " + listener.url() + " may connect.");
        } else if (server.isStopping()) {
            refuse(HttpResponseStatus.SERVICE_UNAVAILABLE, "The server is stopping.");
        } else if (!"13".equals(headers.get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
            refuse(HttpResponseStatus.BAD_REQUEST, "This takes a WebSocket of version 13.");
        } else {
            try {
                new WebSocketServerHandshaker13(null, null, WebSocketFrames.anonymousDecoding())
                        .handshake(channel, request);
            } catch (WebSocketHandshakeException e) {
                refuse(HttpResponseStatus.BAD_REQUEST, "This takes a WebSocket.");
                return;
            }
            channel.pipeline().remove(this);
            server.acceptWebSocket(channel, listener.client(peer, headers.getAll("x-forwarded-for")), origin.get());
        }
    }

    private void refuse(HttpResponseStatus status, String sentence) {
        send(listener.responses().error(status, sentence), false);
    }

    private void send(FullHttpResponse response, boolean keepAlive) {
        HttpUtil.setKeepAlive(response, keepAlive);
        channel.writeAndFlush(response).addListener(sent -> {
            if (sent.isSuccess() && keepAlive) {
                answering = false;
                closeAfter(listener.patience());
            } else {
                channel.close();
            }
        });
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof TooLongHttpContentException && !answering) {
            answering = true;
            refuse(HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE, "No request here has a body.");
        } else {
            channel.close();
        }
    }

    private void closeAfter(Duration time) {
        cancelDeadline();
        deadline = channel.eventLoop().schedule(() -> channel.close(), time.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }
}
