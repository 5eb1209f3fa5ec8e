package org.parley.it;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.apache.commons.io.output.TeeOutputStream;

/** Forwards a port on loopback, as a router does, and can cut all that goes through it. */
final class Forwarder implements AutoCloseable {
    private final ServerSocket listener;
    private final List<ByteArrayOutputStream> streams = new CopyOnWriteArrayList<>();
    private volatile boolean recording;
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

    /** From now on, keeps all that clients send. */
    void record() {
        recording = true;
    }

    /** One for each connection. */
    List<byte[]> recorded() {
        return streams.stream().map(ByteArrayOutputStream::toByteArray).toList();
    }

    void cut() {
        sockets.forEach(this::close);
    }

    private void accept(int to) {
        Socket client = null;
        try {
            client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), to);
            pump(client, server, recording);
            pump(server, client, false);
        } catch (IOException | RejectedExecutionException e) {
            close(client);
        }
    }

    private void pump(Socket from, Socket to, boolean recorded) throws IOException {
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        if (recorded) {
            streams.add(copy);
        }
        sockets.add(from);
        from.setTcpNoDelay(true);
        threads.execute(() -> {
            try {
                from.getInputStream()
                        .transferTo(recorded ? new TeeOutputStream(to.getOutputStream(), copy) : to.getOutputStream());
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
