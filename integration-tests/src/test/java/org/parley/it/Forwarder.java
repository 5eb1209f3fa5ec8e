package org.parley.it;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** Forwards a port on loopback, as a router does, and can cut all that goes through it. */
final class Forwarder implements AutoCloseable {
    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    Forwarder(int from, int to) throws IOException {
        listener = new ServerSocket(from, 64, InetAddress.getLoopbackAddress());
        threads.execute(() -> {
            while (!listener.isClosed()) {
                accept(to);
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    void cut() {
        sockets.forEach(this::close);
    }

    private void accept(int to) {
        Socket client = null;
        try {
            client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), to);
            pump(client, server);
            pump(server, client);
        } catch (IOException | RejectedExecutionException e) {
            close(client);
        }
    }

    private void pump(Socket from, Socket to) throws IOException {
        sockets.add(from);
        from.setTcpNoDelay(true);
        threads.execute(() -> {
            try {
                from.getInputStream().transferTo(to.getOutputStream());
            } catch (IOException e) {
                // Cut, by either side or by the test.
            } finally {
                close(from);
                close(to);
            }
        });
    }

    private void close(Socket socket) {
        try (socket) {
            sockets.removeIf(open -> open.equals(socket));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
        threads.shutdownNow();
    }
}
