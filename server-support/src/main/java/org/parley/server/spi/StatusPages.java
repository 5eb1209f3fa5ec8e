package org.parley.server.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmMetrics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;

/** Serves a {@link Monitor} over plain HTTP, as {@code /health}, {@code /ready} and {@code /metrics}. */
public final class StatusPages implements AutoCloseable {
    private static final String TEXT = "text/plain; charset=utf-8";

    private final Monitor monitor;
    private final HttpServer http;
    private final ExecutorService threads = Pools.bounded("status", 8, 64);
    /** A probe of a dead store takes seconds, and probes must not use up the threads that answer for health. */
    private final Semaphore probing = new Semaphore(4);

    private StatusPages(Monitor monitor, HttpServer http) {
        this.monitor = monitor;
        this.http = http;
        JvmMetrics.builder().register(monitor.registry());
        http.setExecutor(threads);
        http.createContext("/", this::answer);
        http.start();
    }

    public static StatusPages start(Monitor monitor, InetSocketAddress bind) {
        try {
            return new StatusPages(monitor, HttpServer.create(bind, 0));
        } catch (IOException e) {
            throw new Refusal(
                    Refusal.Code.UNAVAILABLE,
                    "The status pages cannot listen on " + new Address(bind.getHostString(), bind.getPort()) + " ("
                            + e.getMessage() + "). Choose another port.",
                    e);
        }
    }

    public int port() {
        return http.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            switch (String.valueOf(exchange.getRequestURI().getPath())) {
                case "/health" -> send(exchange, 200, TEXT, "alive\n");
                case "/ready" -> {
                    List<String> obstacles = obstacles();
                    send(
                            exchange,
                            obstacles.isEmpty() ? 200 : 503,
                            TEXT,
                            (obstacles.isEmpty() ? "ready" : String.join("\n", obstacles)) + "\n");
                }
                case "/metrics" -> {
                    ByteArrayOutputStream page = new ByteArrayOutputStream();
                    PrometheusTextFormatWriter.create()
                            .write(page, monitor.registry().scrape());
                    send(exchange, 200, PrometheusTextFormatWriter.CONTENT_TYPE, page.toString(UTF_8));
                }
                default -> send(exchange, 404, TEXT, "There are /health, /ready and /metrics.\n");
            }
        }
    }

    private List<String> obstacles() {
        if (!probing.tryAcquire()) {
            return List.of("Earlier probes of the store are still waiting.");
        }
        try {
            return monitor.obstacles();
        } finally {
            probing.release();
        }
    }

    private static void send(HttpExchange exchange, int status, String type, String text) throws IOException {
        byte[] body = exchange.getRequestMethod().equals("HEAD") ? new byte[0] : text.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }
}
