package org.parley.web.internal.platform;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.rpc.Frame;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.ServerConnection;
import org.teavm.jso.typedarrays.Int8Array;

/** Frames over a WebSocket. They are read only by the caller's thread: during a call, or when it {@linkplain #takeNews asks}. */
final class BrowserConnection implements ServerConnection {
    /** Longer than the relay keeps anyone waiting for a turn. */
    private static final int SILENCE_MILLIS = 60_000;

    private final WorkerHost.Socket socket;
    private final Role server;
    private final Consumer<Push> pushes;
    private final List<Consumer<Refusal>> endListeners = new ArrayList<>();
    private long lastId;
    private @Nullable Refusal ended;

    BrowserConnection(WorkerHost.Socket socket, Role server, Consumer<Push> pushes) {
        this.socket = socket;
        this.server = server;
        this.pushes = pushes;
    }

    @Override
    public <R> R call(Request<R> request) {
        tell(request);
        long id = lastId;
        while (true) {
            Frame frame = next();
            if (frame instanceof Frame.Success success && success.id() == id) {
                return request.reply().read().apply(success.result());
            } else if (frame instanceof Frame.Failure failure && failure.id() == id) {
                throw failure.refusal();
            } else if (ended != null) {
                throw ended;
            } else if (frame == null) {
                socket.activity(SILENCE_MILLIS).await();
            }
        }
    }

    @Override
    public void tell(Request<?> request) {
        Bytes frame = new Frame.Call(++lastId, request.operation(), request.arguments())
                .toFields()
                .encode();
        socket.send(Int8Array.copyFromJavaArray(frame.toArray()));
    }

    /** Hands over the pushes that have arrived, and notices the connection's end. */
    void takeNews() {
        while (next() != null) {
            // All else answers a call whose answer did not matter.
        }
    }

    @Override
    public boolean isOpen() {
        takeNews();
        return ended == null;
    }

    @Override
    public void whenEnded(Consumer<Refusal> listener) {
        if (ended == null) {
            endListeners.add(listener);
        } else {
            listener.accept(ended);
        }
    }

    @Override
    public void close() {
        end(new Refusal(Refusal.Code.UNAVAILABLE, "Cannot reach the " + server.wireName() + "."));
    }

    private @Nullable Frame next() {
        Int8Array message = ended == null ? socket.poll() : null;
        if (message == null) {
            if (socket.hasEnded()) {
                close();
            }
            return null;
        }
        try {
            Frame frame = Frame.from(Fields.decode(Bytes.of(message.copyToJavaArray())));
            if (frame instanceof Frame.Notice notice) {
                Push.from(notice.push()).ifPresent(pushes);
            } else if (frame instanceof Frame.Failure failure && failure.id() == Frame.CONNECTION) {
                end(failure.refusal());
            }
            return frame;
        } catch (Refusal e) {
            end(e);
            return null;
        }
    }

    private void end(Refusal cause) {
        if (ended == null) {
            ended = cause;
            socket.close();
            endListeners.forEach(listener -> listener.accept(cause));
        }
    }
}
