package org.parley.server.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.parley.wire.Refusal.Code.MALFORMED;
import static org.parley.wire.Refusal.Code.TOO_FAST;
import static org.parley.wire.Refusal.Code.TOO_LARGE;
import static org.parley.wire.Refusal.Code.UNAVAILABLE;
import static org.parley.wire.Refusal.Code.UNTRUSTED;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.WebSocket;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.Tls;
import org.parley.wire.spi.pki.TlsKey;
import org.parley.wire.spi.rpc.Frame;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.ServerConnection;
import org.parley.wire.spi.rpc.TlsConnection;
import org.parley.wire.spi.rpc.WebChallenge;

class WebServerTest extends ServerContract {
    private WebListener web;
    private Proxies proxies = Proxies.NONE;

    @Override
    void expose(ServerContext site) {
        stopWeb();
        web = WebListener.start(
                new WebListener.Settings(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), Optional.empty(), proxies),
                site);
        web.route(server);
    }

    @AfterEach
    void stopWeb() {
        if (web != null) {
            web.close();
        }
    }

    @Override
    int port() {
        return web.port();
    }

    private ServerConnection fresh() {
        return new WebSocketConnection(web.url(), Role.valueOf(server.name().toUpperCase(Locale.ROOT)), push -> {});
    }

    private ServerConnection authenticated(ServerConnection fresh, String origin, Optional<Credentials> own) {
        WebChallenge.authenticate(
                fresh,
                origin,
                Role.RELAY,
                authority.certificate().fingerprint(),
                own,
                shown -> false,
                Clock.systemUTC());
        return fresh;
    }

    @Override
    ServerConnection connect(Optional<Credentials> own) {
        return authenticated(fresh(), web.url().origin(), own);
    }

    private Raw unauthenticated() {
        CompletableFuture<Object> upgraded = new CompletableFuture<>();
        Raw raw = new Raw(
                port(),
                new HttpClientCodec(),
                new HttpObjectAggregator(1024),
                new WebSocketClientProtocolHandler(WebSocketClientProtocolConfig.newBuilder()
                        .webSocketUri("ws://127.0.0.1:" + port() + "/relay")
                        .maxFramePayloadLength(Limits.FRAME_BYTES)
                        .build()),
                new ChannelDuplexHandler() {
                    @Override
                    public void userEventTriggered(ChannelHandlerContext context, Object event) {
                        if (event == WebSocketClientProtocolHandler.ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
                            upgraded.complete(event);
                        }
                    }

                    @Override
                    public void channelRead(ChannelHandlerContext context, Object message) {
                        ByteBuf content = ((BinaryWebSocketFrame) message).content();
                        context.fireChannelRead(
                                Unpooled.wrappedBuffer(Unpooled.copyInt(content.readableBytes()), content));
                    }

                    @Override
                    @SuppressWarnings("FutureReturnValueIgnored")
                    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
                        context.write(message instanceof ByteBuf framed ? withHeader(framed) : message, promise);
                    }
                });
        upgraded.join();
        return raw;
    }

    /** Puts a binary message's header, with a mask of zeros, in place of the length. */
    private static ByteBuf withHeader(ByteBuf framed) {
        long length = framed.readUnsignedInt();
        ByteBuf header = Unpooled.buffer().writeByte(0x82);
        if (length < 126) {
            header.writeByte(0x80 | (int) length);
        } else if (length <= 0xFFFF) {
            header.writeByte(0xFE).writeShort((int) length);
        } else {
            header.writeByte(0xFF).writeLong(length);
        }
        return Unpooled.wrappedBuffer(header.writeInt(0), framed);
    }

    @Override
    Raw raw(Optional<Credentials> own) {
        Raw raw = unauthenticated();
        authenticated(
                answering(request -> {
                    raw.send(new Frame.Call(1, request.operation(), request.arguments()));
                    await().pollInterval(Duration.ofMillis(2)).until(() -> !raw.received.isEmpty());
                    return ((Frame.Success) raw.received.remove(0)).result();
                }),
                web.url().origin(),
                own);
        return raw;
    }

    private static ServerConnection answering(Function<Request<?>, Fields> answers) {
        return new ServerConnection() {
            @Override
            public <R> R call(Request<R> request) {
                return request.reply().read().apply(answers.apply(request));
            }

            @Override
            public void tell(Request<?> request) {}

            @Override
            public boolean isOpen() {
                return true;
            }

            @Override
            public void whenEnded(Consumer<Refusal> listener) {}

            @Override
            public void close() {}
        };
    }

    /** Signs in, and returns the calls and the answers in their order. */
    private List<Fields> recordedChallenge() {
        List<Fields> said = new CopyOnWriteArrayList<>();
        ServerConnection real = fresh();
        authenticated(
                answering(request -> {
                    said.add(request.arguments());
                    said.add(real.call(new Call(request.operation(), request.arguments())));
                    return said.get(said.size() - 1);
                }),
                web.url().origin(),
                asAda);
        return said;
    }

    @Test
    void neitherSidesSignatureCanBeReplayed() {
        List<Fields> said = recordedChallenge();

        ServerConnection again = fresh();
        again.call(new Call("challenge", said.get(0)));
        assertRefused(() -> again.call(new Call("prove", said.get(2))), UNTRUSTED, "for this connection");
        assertRefused(
                () -> authenticated(
                        answering(request -> said.get(request instanceof WebChallenge.Begin ? 1 : 3)),
                        web.url().origin(),
                        asAda),
                UNTRUSTED,
                "not for this connection");
    }

    @Test
    void aPageOfAnotherOriginCannotPassTheChallengeOn() {
        assertRefused(
                () -> authenticated(fresh(), "https://other.example.org", asAda), UNTRUSTED, "with its signature");
        assertRefused(
                () -> authenticated(fresh(), "https://other.example.org", Optional.empty()),
                UNTRUSTED,
                "not to be trusted");
    }

    @Test
    void oneServerCannotPassTheChallengeOnToAnother() {
        for (Role role : List.of(Role.RELAY, Role.KEYSERVER)) {
            Credentials between = authority.credentials(Subject.service(role), TlsKey.generate(), Instant.now());
            ServerConnection target = fresh();
            ServerConnection passingOn = answering(request -> request instanceof WebChallenge.Begin begin
                    ? new WebChallenge.Offer(target.call(begin).nonce(), between.certificate(), between.authority())
                            .toFields()
                    : target.call(new Call(request.operation(), request.arguments())));

            assertRefused(
                    () -> WebChallenge.authenticate(
                            passingOn,
                            web.url().origin(),
                            role,
                            authority.certificate().fingerprint(),
                            asAda,
                            shown -> false,
                            Clock.systemUTC()),
                    UNTRUSTED,
                    "with its signature");
        }
    }

    @Test
    void aCertificateIsWorthNothingWithoutItsKey() {
        Credentials copied = new Credentials(TlsKey.generate(), ada.certificate(), ada.authority());
        assertRefused(() -> connect(Optional.of(copied)), UNTRUSTED, "with its signature");

        restart(new Credentials(TlsKey.generate(), relay.certificate(), relay.authority()), LONG);
        assertRefused(() -> connect(asAda), UNTRUSTED, "not to be trusted");
    }

    @Test
    void aRevokedServerIsRefused() {
        ServerConnection fresh = fresh();
        assertRefused(
                () -> WebChallenge.authenticate(
                        fresh,
                        web.url().origin(),
                        Role.RELAY,
                        authority.certificate().fingerprint(),
                        asAda,
                        shown -> shown.encoded().equals(relay.certificate().encoded()),
                        Clock.systemUTC()),
                UNTRUSTED,
                "revoked");
        assertThat(fresh.isOpen()).isFalse();
    }

    @Test
    void nothingIsServedBeforeTheChallenge() {
        Raw early = unauthenticated();
        early.call(1, "who");

        early.isEndedWith(MALFORMED, "begins with");
        assertThat(served).hasValue(0);
    }

    @Test
    void anUnfinishedChallengeIsCutOff() {
        limited = site -> site.with(Limit.HANDSHAKE_SECONDS, 1);
        restart(relay, LONG);

        unauthenticated().isEndedWith(UNAVAILABLE, "1 seconds for a handshake");
    }

    @Test
    void piecesCountTowardsOneFrameAndTextIsRefused() {
        Raw pieces = unauthenticated();
        pieces.send(new BinaryWebSocketFrame(false, 0, Unpooled.wrappedBuffer(new byte[Limits.ANONYMOUS_FRAME_BYTES])));
        pieces.send(new ContinuationWebSocketFrame(false, 0, Unpooled.wrappedBuffer(new byte[1])));
        pieces.isEndedWith(TOO_LARGE, "limit of " + Limits.ANONYMOUS_FRAME_BYTES);

        Raw text = raw(asAda);
        text.send(new TextWebSocketFrame("ping"));
        text.isEndedWith(MALFORMED, "binary");
    }

    @Test
    void bothTransportsShareOneCount() {
        limited = site -> site.with(Limit.CONNECTIONS_PER_ACCOUNT, 1);
        restart(relay, LONG);
        Tls tls = Tls.client(authority.certificate().fingerprint(), Role.RELAY, asAda, Clock.systemUTC());

        try (ServerConnection held =
                TlsConnection.open(loop, new Address("127.0.0.1", server.port()), tls, Role.RELAY, push -> {})) {
            assertRefused(() -> connect(asAda), TOO_FAST, "connections of one account");
        }
    }

    private Origin seenBehind(String forwardedFor) {
        WebSocket.Builder builder = WebSocketConnection.HTTP
                .newWebSocketBuilder()
                .header("Origin", web.url().origin())
                .header("X-Forwarded-For", forwardedFor);
        authenticated(
                        new WebSocketConnection(builder, web.url(), Role.RELAY, push -> {}),
                        web.url().origin(),
                        asAda)
                .call(new Call("who"));
        return lastCaller.origin();
    }

    @Test
    void aForwardedAddressIsBelievedOnlyFromANamedProxy() throws IOException {
        Origin peer = Origin.of(InetAddress.getLoopbackAddress());
        Origin forwarded = Origin.of(InetAddress.getByName("192.0.2.7"));
        assertThat(seenBehind("192.0.2.7")).isEqualTo(peer);

        proxies = Proxies.parse(List.of("127.0.0.1", "::1", "10.0.0.0/8"));
        restart(relay, LONG);
        assertThat(seenBehind("192.0.2.7")).isEqualTo(forwarded);
        assertThat(seenBehind("198.51.100.1, 192.0.2.7, 10.1.2.3")).isEqualTo(forwarded);
        assertThat(seenBehind("2001:db8::1")).isEqualTo(Origin.of(InetAddress.getByName("2001:db8::2")));
        assertThat(seenBehind("192.0.2.7, unknown")).isEqualTo(peer);
    }
}
