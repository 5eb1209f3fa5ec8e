package org.parley.keyserver.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import org.parley.server.spi.Pools;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;

/** Where a mail's link leads. A POST unsubscribes, as RFC 8058 has it; a GET only shows a button, since scanners follow links. */
public final class UnsubscribePage implements AutoCloseable {
    private static final String SUBSCRIBE = "List-Unsubscribe=Undo";
    private static final String UNSUBSCRIBE = "List-Unsubscribe=One-Click";
    private static final int MAX_BODY = 1024;

    private final Subscribers subscribers;
    private final HttpServer http;
    private final String url;
    private final ExecutorService threads = Pools.bounded("unsubscribe", 8, 64);

    private UnsubscribePage(Subscribers subscribers, HttpServer http, Optional<String> publicUrl) {
        this.subscribers = subscribers;
        this.http = http;
        InetSocketAddress bound = http.getAddress();
        url = publicUrl.orElse("http://" + new Address(bound.getAddress().getHostAddress(), bound.getPort()));
        http.setExecutor(threads);
        http.createContext("/", this::answer);
        http.start();
    }

    public static UnsubscribePage start(Subscribers subscribers, InetSocketAddress bind, Optional<String> publicUrl) {
        try {
            return new UnsubscribePage(subscribers, HttpServer.create(bind, 0), publicUrl);
        } catch (IOException e) {
            throw new Refusal(
                    Refusal.Code.UNAVAILABLE,
                    "The page for unsubscribing cannot listen on " + new Address(bind.getHostString(), bind.getPort())
                            + " (" + e.getMessage() + "). Choose another port.",
                    e);
        }
    }

    public String urlFor(Bytes token) {
        return url + "/" + token.hex();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            MailTexts browsers = MailTexts.in(
                    Optional.ofNullable(exchange.getRequestHeaders().getFirst("Accept-Language"))
                            .map(languages -> languages.split("[^a-z]", 2)[0]));
            if (!List.of("GET", "HEAD", "POST").contains(exchange.getRequestMethod())) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD, POST");
                exchange.sendResponseHeaders(405, -1);
                return;
            }
            try {
                Optional<Subscribers.Subscriber> subscriber = tokenIn(exchange).flatMap(subscribers::withToken);
                if (subscriber.isPresent()) {
                    answer(exchange, subscriber.get());
                } else {
                    send(exchange, 404, browsers, "page.unknown", "");
                }
            } catch (Refusal e) {
                send(exchange, 503, browsers, "page.unavailable", "");
            }
        }
    }

    private void answer(HttpExchange exchange, Subscribers.Subscriber subscriber) throws IOException {
        boolean wanted = subscriber.wanted();
        if (exchange.getRequestMethod().equals("POST")) {
            // Mail programs post the form in either of two encodings, so all but our own way back unsubscribes.
            wanted = new String(exchange.getRequestBody().readNBytes(MAX_BODY), UTF_8).equals(SUBSCRIBE);
            subscribers.setWanted(subscriber.account(), wanted);
        }
        MailTexts texts = MailTexts.in(subscriber.language());
        String key = wanted ? "page.on" : "page.off";
        String[] field = (wanted ? UNSUBSCRIBE : SUBSCRIBE).split("=", 2);
        send(
                exchange,
                200,
                texts,
                key,
                "<form method=\"post\"><button name=\"%s\" value=\"%s\">%s</button></form>"
                        .formatted(field[0], field[1], texts.get(key + ".button")));
    }

    /** The last part of the path, so that a proxy may keep or strip what comes before. */
    private static Optional<Bytes> tokenIn(HttpExchange exchange) {
        String path = String.valueOf(exchange.getRequestURI().getPath());
        return Optional.of(path.substring(path.lastIndexOf('/') + 1))
                .filter(last -> last.matches("[0-9a-f]{" + 2 * Subscribers.TOKEN_BYTES + "}"))
                .map(Bytes::fromHex);
    }

    private static void send(HttpExchange exchange, int status, MailTexts texts, String key, String form)
            throws IOException {
        byte[] page = """
                <!DOCTYPE html>
                <html lang="%1$s">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>%2$s</title>
                <style>body { font: 1.1em/1.5 system-ui; max-width: 32em; margin: 3em auto; padding: 0 1em } button { font: inherit; padding: .5em 1em }</style>
                <h1>%2$s</h1>
                <p>%3$s</p>
                %4$s
                </html>
                """.formatted(texts.language(), texts.get("page.title"), texts.get(key), form)
                .getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        exchange.getResponseHeaders().set("Referrer-Policy", "no-referrer");
        exchange.getResponseHeaders()
                .set(
                        "Content-Security-Policy",
                        "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
        } else {
            exchange.sendResponseHeaders(status, page.length);
            exchange.getResponseBody().write(page);
        }
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }
}
