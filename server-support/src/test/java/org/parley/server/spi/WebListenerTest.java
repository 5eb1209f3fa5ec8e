package org.parley.server.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.wire.spi.WebUrl;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.TlsKey;

class WebListenerTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final ServerContext site = ServerContext.on(Clock.systemUTC());
    private WebListener web = start(site);

    private static WebListener start(ServerContext site) {
        WebListener started = new WebListener(
                new WebListener.Settings(
                        ANY_PORT, Optional.of(WebUrl.parse("https://Parley.example.org:443/club/")), Proxies.NONE),
                site,
                "/org/parley/server/spi/pages/");
        started.servePage("{}");
        return started;
    }

    @AfterEach
    void stop() {
        web.close();
    }

    private HttpResponse<byte[]> get(String path, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + web.port() + path));
        return WebSocketConnection.HTTP.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofByteArray());
    }

    private static String header(HttpResponse<?> response, String name) {
        return response.headers().firstValue(name).orElse("");
    }

    private Socket socket() throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), web.port());
        socket.setSoTimeout(30_000);
        return socket;
    }

    private String answerTo(String request) throws IOException {
        try (Socket socket = socket()) {
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void thePageIsKeptToItselfAndOnlyItsWorkerMayCompileCode() throws Exception {
        HttpResponse<byte[]> page = get("/?from=mail");

        assertThat(new String(page.body(), UTF_8)).contains("<title>Parley");
        assertThat(header(page, "Content-Type")).isEqualTo("text/html; charset=utf-8");
        String policy = header(page, "Content-Security-Policy");
        assertThat(policy.split("; ", -1))
                .containsExactlyInAnyOrder(
                        "default-src 'none'",
                        "script-src 'self'",
                        "style-src 'self'",
                        "connect-src 'self' wss://parley.example.org",
                        "worker-src 'self'",
                        "manifest-src 'self'",
                        "img-src 'self' data:",
                        "base-uri 'none'",
                        "form-action 'none'",
                        "frame-ancestors 'none'");
        assertThat(Stream.of(
                                "X-Frame-Options",
                                "Referrer-Policy",
                                "X-Content-Type-Options",
                                "Cross-Origin-Opener-Policy",
                                "Cross-Origin-Resource-Policy")
                        .map(name -> header(page, name)))
                .containsExactly("DENY", "no-referrer", "nosniff", "same-origin", "same-origin");
        assertThat(header(get("/worker.js"), "Content-Security-Policy"))
                .isEqualTo(policy.replace("script-src 'self'", "script-src 'self' 'unsafe-eval' 'wasm-unsafe-eval'"));
        assertThat(header(get("/views/worker.js"), "Content-Security-Policy")).isEqualTo(policy);
        assertThat(get("/server.json").body()).asString(UTF_8).isEqualTo("{}");
    }

    @Test
    void aFileIsCompressedIfAskedAndNotSentAgainWhileItIsUnchanged() throws Exception {
        String path = "/views/worker.js";
        HttpResponse<byte[]> plain = get(path, "Accept-Encoding", "br, gzip;q=0");
        HttpResponse<byte[]> packed = get(path, "Accept-Encoding", "br, gzip;q=0.5");

        assertThat(header(packed, "Content-Encoding")).isEqualTo("gzip");
        assertThat(new GZIPInputStream(new ByteArrayInputStream(packed.body()))).hasBinaryContent(plain.body());
        assertThat(header(plain, "Cache-Control")).isEqualTo("no-cache");
        assertThat(get(path, "If-None-Match", header(plain, "ETag")).statusCode())
                .isEqualTo(304);
        assertThat(get(path, "If-None-Match", header(packed, "ETag")).body()).isEqualTo(plain.body());
        assertThat(answerTo("HEAD / HTTP/1.0\r\n\r\n"))
                .startsWith("HTTP/1.1 200")
                .endsWith("\r\n\r\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/../outside.txt",
                "/%2e%2e/outside.txt",
                "/views/../index.html",
                "/..\\outside.txt",
                "//index.html",
                "/views",
                "/views/",
                "/notes.md",
                "/missing.js",
                "/relay"
            })
    void nothingElseIsServed(String path) throws IOException {
        assertThat(answerTo("GET " + path + " HTTP/1.0\r\n\r\n")).startsWith("HTTP/1.1 404");
    }

    @Test
    void whatIsNoPlainReadIsRefused() throws IOException {
        assertThat(answerTo("DELETE / HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 405");
        assertThat(answerTo("POST / HTTP/1.1\r\nContent-Length: 9999999\r\n\r\n"))
                .startsWith("HTTP/1.1 413");
        assertThat(answerTo("GET / HTTP/1.1\r\nCookie: " + "a".repeat(20_000) + "\r\n\r\n"))
                .startsWith("HTTP/1.1 400");
    }

    @ParameterizedTest
    @CsvSource({
        "'Origin: https://parley.example.org', 101",
        "'Origin: https://other.example.org', 403",
        "'Origin: http://parley.example.org', 403",
        "'Origin: null', 403",
        "'Host: parley.example.org', 403"
    })
    void onlyThePagesOriginGetsAWebSocket(String header, int status) throws IOException {
        Credentials own = Authority.create(Instant.now())
                .credentials(Subject.service(Role.RELAY), TlsKey.generate(), Instant.now());
        try (Server server = Server.start(
                        new Server.Settings(ANY_PORT, () -> own, site),
                        (caller, operation, arguments) -> new CompletableFuture<>());
                Socket socket = socket()) {
            web.route(server);
            socket.getOutputStream()
                    .write(
                            ("GET /relay HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                                            + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" + header + "\r\n\r\n")
                                    .getBytes(UTF_8));

            assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 " + status);
        }
    }

    @Test
    void idleAndUnfinishedConnectionsAreBoundedInTime() throws IOException {
        web.close();
        web = start(site.with(Limit.HANDSHAKE_SECONDS, 1));

        try (Socket unfinished = socket()) {
            unfinished.getOutputStream().write("GET / HTTP/1.1\r\n".getBytes(UTF_8));
            assertThat(answerTo("GET / HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 200");
            assertThat(unfinished.getInputStream()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"CONNECTIONS", "CONNECTIONS_PER_ADDRESS"})
    void connectionsAreBoundedInNumber(Limit limit) throws IOException {
        web.close();
        web = start(site.with(limit, 1).with(Limit.HANDSHAKE_SECONDS, 600));

        try (Socket held = socket()) {
            held.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));
            assertThat(held.getInputStream().read()).isEqualTo('H');
            assertThat(answerTo("")).isEmpty();
        }
        await().ignoreExceptions().until(() -> get("/").statusCode() == 200);
    }
}
