package org.parley.wire.spi.rpc;

import java.util.function.Consumer;
import org.parley.wire.Refusal;

/** One connection from a client to a server. It does not reconnect: once it has ended, all calls fail. */
public interface ServerConnection extends AutoCloseable {
    /** Sends a request and waits for its answer, or for the connection to end. */
    <R> R call(Request<R> request);

    /** Sends a request whose answer does not matter. */
    void tell(Request<?> request);

    boolean isOpen();

    /** Calls {@code listener} with the cause once the connection has ended. It must not block. */
    void whenEnded(Consumer<Refusal> listener);

    @Override
    void close();
}
