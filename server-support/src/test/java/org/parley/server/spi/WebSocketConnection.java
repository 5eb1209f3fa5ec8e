package org.parley.server.spi;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.WebUrl;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.rpc.Frame;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.ServerConnection;

/** A connection as a page makes it, over the JDK's WebSocket. It is fresh: the challenge is left to the caller. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class WebSocketConnection implements ServerConnection, WebSocket.Listener {
    /** Speaks HTTP/1.1, through no proxy. */
    public static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** Chromium cuts a message into pieces of about this size. */
    private static final int PIECE = 128 << 10;

    private final Role server;
    private final Consumer<Push> pushes;
    private final AtomicLong lastId = new AtomicLong();
    private final Map<Long, CompletableFuture<Frame>> pending = new ConcurrentHashMap<>();
    private final CompletableFuture<Refusal> ended = new CompletableFuture<>();
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();
    private final WebSocket socket;

    /** To that server beside the page. */
    public WebSocketConnection(WebUrl page, Role server, Consumer<Push> pushes) {
        this(HTTP.newWebSocketBuilder().header("Origin", page.origin()), page, server, pushes);
    }

    public WebSocketConnection(WebSocket.Builder builder, WebUrl at, Role server, Consumer<Push> pushes) {
        this.server = server;
        this.pushes = pushes;
        try {
            socket = builder.buildAsync(
                            URI.create(at.toString().replaceFirst("http", "ws") + "/" + server.wireName()), this)
                    .join();
        } catch (CompletionException e) {
            throw new Refusal(Refusal.Code.UNAVAILABLE, "Cannot reach the " + server.wireName() + ".", e.getCause());
        }
    }

    @Override
    public <R> R call(Request<R> request) {
        Object answer = CompletableFuture.anyOf(send(request), ended).join();
        if (answer instanceof Frame.Success success) {
            return request.reply().read().apply(success.result());
        }
        throw answer instanceof Frame.Failure failure ? failure.refusal() : (Refusal) answer;
    }

    @Override
    public void tell(Request<?> request) {
        send(request);
    }

    private synchronized CompletableFuture<Frame> send(Request<?> request) {
        long id = lastId.incrementAndGet();
        CompletableFuture<Frame> answer = new CompletableFuture<>();
        pending.put(id, answer);
        byte[] bytes = new Frame.Call(id, request.operation(), request.arguments())
                .toFields()
                .encode()
                .toArray();
        for (int at = 0; at < bytes.length; at += PIECE) {
            int length = Math.min(PIECE, bytes.length - at);
            // A failure also ends the connection, which tells why.
            socket.sendBinary(ByteBuffer.wrap(bytes, at, length), at + length == bytes.length)
                    .exceptionally(failure -> socket)
                    .join();
        }
        return answer;
    }

    @Override
    public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
        byte[] piece = new byte[data.remaining()];
        data.get(piece);
        message.writeBytes(piece);
        if (last) {
            receive(Frame.from(Fields.decode(Bytes.of(message.toByteArray()))));
            message.reset();
        }
        from.request(1);
        return null;
    }

    private void receive(Frame frame) {
        if (frame instanceof Frame.Notice notice) {
            Push.from(notice.push()).ifPresent(pushes);
        } else if (frame instanceof Frame.Failure failure && failure.id() == Frame.CONNECTION) {
            ended.complete(failure.refusal());
        } else {
            pending.remove(frame.toFields().number("id")).complete(frame);
        }
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        end();
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        end();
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
        end();
        socket.abort();
    }

    private void end() {
        ended.complete(new Refusal(Refusal.Code.UNAVAILABLE, "The " + server.wireName() + " closed the connection."));
    }
}
