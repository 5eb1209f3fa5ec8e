package org.parley.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.spi.Transport;
import org.parley.client.meeting.Proposal;
import org.parley.client.vault.internal.FileBlobStore;
import org.parley.server.spi.WebSocketConnection;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.WebUrl;
import org.parley.wire.spi.pki.Role;

/** The servers as processes that serve browsers, behind the proxy of the operator's recipe. */
class WebOperatorTest {
    @TempDir
    Path folder;

    private Processes processes;
    private final List<AutoCloseable> held = new ArrayList<>();

    @BeforeEach
    void prepare() throws IOException {
        processes = new Processes(folder.resolve("logs"));
    }

    @AfterEach
    void stop() throws Exception {
        processes.close();
        for (AutoCloseable each : held) {
            each.close();
        }
    }

    private <T extends AutoCloseable> T hold(T resource) {
        held.add(resource);
        return resource;
    }

    private static HttpResponse<String> get(HttpClient client, String url) throws Exception {
        return client.send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString());
    }

    /** Opens a WebSocket from another address of loopback, which claims to be the first. */
    private void connectFromElsewhere(WebUrl page) throws IOException {
        Socket socket = hold(new Socket(
                InetAddress.getLoopbackAddress(), page.address().port(), InetAddress.getByName("127.0.0.2"), 0));
        socket.getOutputStream()
                .write(("GET /relay HTTP/1.1\r\nHost: " + page.address() + "\r\nOrigin: " + page.origin()
                                + "\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                                + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nX-Forwarded-For: 127.0.0.1\r\n\r\n")
                        .getBytes(UTF_8));
        assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 101");
    }

    @Test
    void theClubsProxyTellsVisitorsApartAndLogsNoPath() throws Exception {
        WebUrl page = CaddyProxy.freeUrl(false);
        int web = Processes.freePort();
        Path data = folder.resolve("data");
        Processes.Started serve = processes
                .parley(
                        "serve",
                        "--config",
                        Cli.ROOT.resolve("deploy/systemd/serve.conf"),
                        "--data",
                        data,
                        "--bind",
                        "127.0.0.1",
                        "--port",
                        0,
                        "--pool",
                        0,
                        "--status",
                        Processes.freePort(),
                        "--web",
                        web,
                        "--web-url",
                        page,
                        "--limit",
                        "connections-per-address=2,handshake-seconds=600")
                .awaitSaying("The browser app is at " + page + "/");
        CaddyProxy caddy = hold(new CaddyProxy(folder.resolve("caddy"), page, web, List.of(web), Processes.freePort()));
        String stored = Files.readString(data.resolve("web.link"));
        Link link = Link.parse(stored);
        assertThat(stored).startsWith(page + "/#join/");
        assertThat(serve.err()).content().doesNotContain("join/");
        assertThat(get(WebSocketConnection.HTTP, page + "/server.json").body()).isEqualTo("{}");

        connectFromElsewhere(page);
        connectFromElsewhere(page);
        Transport browser = hold(new WebTransport(page, Clock.systemUTC()));
        Transport.Endpoint relay = new Transport.Endpoint(
                link.relays().get(0), Role.RELAY, link.authority(), Optional.empty(), shown -> false);
        hold(browser.connect(relay, push -> {}));
        hold(browser.connect(relay, push -> {}));
        assertThatThrownBy(() -> browser.connect(relay, push -> {}))
                .hasMessageContaining("2 connections from one network address");

        assertThat(get(WebSocketConnection.HTTP, page + "/unsubscribe/plumtugboat")
                        .statusCode())
                .isEqualTo(502);
        await().until(() -> caddy.log().contains("502"));
        assertThat(caddy.log()).doesNotContain("plumtugboat");
    }

    @Test
    void separateServersServeBrowsersOverHttpsThoughOneRelayIsAway() throws Exception {
        WebUrl page = CaddyProxy.freeUrl(true);
        int keysWeb = Processes.freePort();
        int relayWeb = Processes.freePort();
        int relayPort = Processes.freePort();
        Path keys = folder.resolve("keys");
        processes
                .parley(
                        "keyserver",
                        "--data",
                        keys,
                        "--port",
                        0,
                        "--pool",
                        0,
                        "--relay",
                        "127.0.0.1:" + relayPort,
                        "--web",
                        keysWeb,
                        "--web-url",
                        page,
                        "--registration",
                        "open",
                        "--app-url",
                        "https://example.org/\"app\"")
                .awaitSaying("Keyserver at");
        Processes.Started relay = processes.parley(
                "relay",
                "--data",
                folder.resolve("relay"),
                "--port",
                relayPort,
                "--enrol",
                keys.resolve("relay.link"),
                "--web",
                relayWeb,
                "--web-url",
                page);
        HttpClient https = hold(new CaddyProxy(
                        folder.resolve("caddy"),
                        page,
                        keysWeb,
                        List.of(Processes.freePort(), relayWeb),
                        Processes.freePort()))
                .client();
        relay.awaitSaying("Relay at");

        HttpResponse<String> front = get(https, page + "/server.json");
        JsonObject about = JsonParser.parseString(front.body()).getAsJsonObject();
        String link = about.get("link").getAsString();
        assertThat(front.headers().firstValue("Strict-Transport-Security")).isPresent();
        assertThat(about.get("appUrl").getAsString()).isEqualTo("https://example.org/\"app\"");
        assertThat(Link.parse(link).secret()).isEqualTo(Bytes.EMPTY);

        ClientSettings browser = ClientSettings.on(
                FileBlobStore.in(folder.resolve("ada")), () -> new WebTransport(page, Clock.systemUTC(), https));
        Client ada = hold(Client.register(browser, link, "Ada", "ada@example.org"));
        String id = ada.meetings()
                .create(Proposal.of(InMeetings.DETAILS, InMeetings.slots(2), List.of())
                        .openToAnyone())
                .id();
        String invitation = ada.meetings().invitation(id).webLink().orElseThrow();
        assertThat(invitation).startsWith(page + "/#join/");
        assertThat(Client.preview(browser, invitation).details()).isEqualTo(InMeetings.DETAILS);
    }

    @Test
    void serveStartsWithoutTheBrowserAppWhereItsDefaultPortIsTaken() throws Exception {
        Path data = Files.createDirectories(folder.resolve("data"));
        Files.writeString(data.resolve("web.link"), "of an earlier start");

        processes
                .parley("serve", "--data", data, "--port", twoFreeBelowATakenPort(), "--pool", 0)
                .awaitSaying("Give users the link")
                .awaitSaying("The browser app is off");

        assertThat(data.resolve("web.link")).doesNotExist();
    }

    private int twoFreeBelowATakenPort() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        while (true) {
            int port = hold(new ServerSocket(0, 1, loopback)).getLocalPort() - 2;
            try (ServerSocket relay = new ServerSocket(port, 1, loopback);
                    ServerSocket keyserver = new ServerSocket(port + 1, 1, loopback)) {
                return port;
            } catch (IOException taken) {
                // Another port has free neighbours.
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "serve, --web-url, http://parley.example.org, Only loopback goes without HTTPS",
        "serve, --web, yes, HOST:PORT",
        "serve, --web-proxy, caddy, named by its IP address",
        "serve, --web-proxy, 10.0.0.0/33, named by its IP address",
        "relay, --web, 8420, needs web-url"
    })
    void aWrongSettingStopsTheStart(String command, String flag, String value, String advice) {
        assertThat(Cli.run(Map.of(), command, "--data", folder.resolve("data"), "--port", 0, flag, value)
                        .refused())
                .contains(advice);
    }
}
