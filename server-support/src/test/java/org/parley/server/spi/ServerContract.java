package org.parley.server.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.parley.wire.Refusal.Code.MALFORMED;
import static org.parley.wire.Refusal.Code.TOO_FAST;
import static org.parley.wire.Refusal.Code.TOO_LARGE;
import static org.parley.wire.Refusal.Code.UNAVAILABLE;
import static org.parley.wire.Refusal.Code.UNKNOWN_VERSION;
import static org.parley.wire.Refusal.Code.UNTRUSTED;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.TlsKey;
import org.parley.wire.spi.rpc.Frame;
import org.parley.wire.spi.rpc.FrameCodec;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.ServerConnection;

/** What holds for a server however a client reaches it. */
abstract class ServerContract {
    static final Duration LONG = Duration.ofMinutes(5);

    final Authority authority = Authority.create(Instant.now());
    final Credentials relay = authority.credentials(Subject.service(Role.RELAY), TlsKey.generate(), Instant.now());
    final Credentials ada = user(authority, Instant.now());
    final EventLoopGroup loop = new NioEventLoopGroup(1);
    final AtomicReference<Duration> ahead = new AtomicReference<>(Duration.ZERO);
    final AtomicInteger served = new AtomicInteger();
    final CompletableFuture<Fields> released = new CompletableFuture<>();
    final Optional<Credentials> asAda = Optional.of(ada);

    final Set<UserId> shunned = ConcurrentHashMap.newKeySet();

    volatile Caller lastCaller;
    UnaryOperator<ServerContext> limited = site -> site;
    Server server;

    abstract ServerConnection connect(Optional<Credentials> own);

    abstract Raw raw(Optional<Credentials> own);

    /** The port that clients connect to. */
    abstract int port();

    /** Makes a server that has just started reachable. */
    void expose(ServerContext site) {}

    @BeforeEach
    void startServer() {
        start(0, relay, LONG);
    }

    record Call(String operation, Fields arguments) implements Request<Fields> {
        Call(String operation) {
            this(operation, new Fields());
        }

        @Override
        public Reply<Fields> reply() {
            return new Reply<>(fields -> fields, fields -> fields);
        }
    }

    /** A client that sends whatever it is given. A buffer is a length, and any part of that many bytes. */
    final class Raw extends SimpleChannelInboundHandler<Frame> {
        final List<Frame> received = new CopyOnWriteArrayList<>();
        final Channel channel;

        Raw(int port, ChannelHandler... below) {
            channel = new Bootstrap()
                    .group(loop)
                    .channel(NioSocketChannel.class)
                    .handler(new ChannelInitializer<>() {
                        @Override
                        protected void initChannel(Channel made) {
                            made.pipeline().addLast(below).addLast(new FrameCodec(), Raw.this);
                        }
                    })
                    .connect(InetAddress.getLoopbackAddress(), port)
                    .syncUninterruptibly()
                    .channel();
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, Frame frame) {
            if (received.size() < 1000) {
                received.add(frame);
            }
        }

        void send(Object message) {
            channel.writeAndFlush(message).syncUninterruptibly();
        }

        void call(int times, String operation) {
            IntStream.rangeClosed(1, times).forEach(id -> send(new Frame.Call(id, operation, new Fields())));
        }

        void isEndedWith(Refusal.Code code, String words) {
            await().until(() -> !channel.isActive());
            assertThat(received).singleElement().isInstanceOfSatisfying(Frame.Failure.class, failure -> {
                assertThat(failure.id()).isEqualTo(Frame.CONNECTION);
                assertThat(failure.refusal().code()).isEqualTo(code);
                assertThat(failure.refusal()).hasMessageContaining(words);
            });
        }
    }

    static Credentials user(Authority issuer, Instant since) {
        TlsKey keys = TlsKey.generate();
        Person person =
                Person.of(new Email("ada@example.org"), "Ada", keys.publicKey(), Bytes.random(32), Bytes.random(32));
        return issuer.credentials(Subject.user(person), keys, since);
    }

    private void start(int port, Credentials own, Duration patience) {
        InetSocketAddress bind = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        Clock clock = ((InstantSource) () -> Instant.now().plus(ahead.get())).withZone(ZoneOffset.UTC);
        ServerContext site = limited.apply(ServerContext.on(clock)
                .with(Limit.HANDSHAKE_SECONDS, Math.max(1, patience.toSeconds()))
                .with(Limit.CALLS_PER_MINUTE, 10_000_000));
        server = Server.start(new Server.Settings(bind, () -> own, site, patience), new Service() {
            @Override
            public CompletableFuture<Fields> serve(Caller caller, String operation, Fields arguments) {
                return answer(caller, operation, arguments);
            }

            @Override
            public boolean shuns(UserId user) {
                return shunned.contains(user);
            }
        });
        expose(site);
    }

    @Test
    void aConnectionPastALimitIsToldWhichAndItsPlaceIsFreedWhenOneCloses() {
        for (Limit limit : List.of(Limit.CONNECTIONS, Limit.CONNECTIONS_PER_ADDRESS, Limit.CONNECTIONS_PER_ACCOUNT)) {
            limited = site -> site.with(limit, 2);
            restart(relay, LONG);
            List<ServerConnection> held = List.of(connect(asAda), connect(asAda));

            assertRefused(() -> connect(asAda), Refusal.Code.TOO_FAST, "allows 2 " + limit.counted());
            assertThat(held.get(1).call(new Request.Ping())).isTrue();
            held.get(0).close();
            await().ignoreException(Refusal.class).until(() -> connect(asAda).isOpen());
        }
    }

    @Test
    void callsPastTheRateAreRefusedUntilTimeHasPassedAndOthersAreStillServed() {
        limited = site -> site.with(Limit.CALLS_PER_MINUTE, 2);
        restart(relay, LONG);
        ServerConnection connection = connect(asAda);
        connection.call(new Call("who"));

        assertRefused(
                () -> Stream.of("who", "who").map(Call::new).forEach(connection::call),
                Refusal.Code.TOO_FAST,
                "2 calls a minute");
        assertThat(connect(Optional.of(user(authority, Instant.now())))
                        .call(new Call("who"))
                        .text("name"))
                .isEqualTo("Ada");
        ahead.set(Duration.ofSeconds(31));
        assertThat(connection.call(new Call("who")).text("name")).isEqualTo("Ada");
    }

    @Test
    void aClientWithoutACertificateCannotMakeTheServerHoldALargeFrame() {
        Raw stranger = raw(Optional.empty());

        stranger.send(Unpooled.buffer().writeInt(Limits.ANONYMOUS_FRAME_BYTES + 1));

        stranger.isEndedWith(Refusal.Code.TOO_LARGE, "limit of " + Limits.ANONYMOUS_FRAME_BYTES);
    }

    void restart(Credentials own, Duration patience) {
        server.close();
        start(server.port(), own, patience);
    }

    private CompletableFuture<Fields> answer(Caller caller, String operation, Fields arguments) {
        lastCaller = caller;
        served.incrementAndGet();
        return operation.equals("wait")
                ? released
                : CompletableFuture.completedFuture(
                        switch (operation) {
                            case "who" ->
                                new Fields().put("name", caller.person().name());
                            case "measure" ->
                                new Fields()
                                        .put(
                                                "length",
                                                arguments.bytes("content").length());
                            case "block" -> released.join();
                            case "large" -> new Fields().put("content", Bytes.of(new byte[Limits.CHUNK_BYTES]));
                            case "too-large" -> new Fields().put("content", Bytes.of(new byte[Limits.FRAME_BYTES]));
                            default -> throw new IllegalStateException("quoting " + operation);
                        });
    }

    void assertCarriesOn() {
        try (ServerConnection connection = connect(asAda)) {
            assertThat(connection.call(new Call("who")).text("name")).isEqualTo("Ada");
        }
    }

    static void assertRefused(Runnable action, Refusal.Code code, String words) {
        assertThatThrownBy(action::run)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(code));
    }

    @AfterEach
    void stop() {
        released.complete(new Fields());
        server.close();
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    /** Repeated, because a careless close loses the alert only now and then. */
    @RepeatedTest(10)
    void aForeignLapsedOrServersCertificateIsRefusedAsUntrusted() {
        Credentials foreign = user(Authority.create(Instant.now()), Instant.now());
        Credentials borrowedChain = new Credentials(foreign.key(), foreign.certificate(), authority.certificate());
        Credentials lapsed = user(authority, Instant.now().minus(Duration.ofDays(400)));
        for (Credentials bad : List.of(foreign, borrowedChain, lapsed, relay)) {
            assertRefused(() -> connect(Optional.of(bad)), UNTRUSTED, "certificate");
        }
        assertCarriesOn();
    }

    @Test
    void aUserOrAnotherInstallationCannotPoseAsTheServer() {
        restart(ada, LONG);
        assertRefused(() -> connect(asAda), UNTRUSTED, "a user's, not a relay's");
        restart(
                Authority.create(Instant.now())
                        .credentials(Subject.service(Role.RELAY), TlsKey.generate(), Instant.now()),
                LONG);
        assertRefused(() -> connect(asAda), UNTRUSTED, "another certificate authority");
    }

    static Stream<Object[]> badFrames() {
        return Stream.of(
                new Object[] {framed(Bytes.utf8("not MessagePack")), MALFORMED, "MessagePack"},
                new Object[] {framed(Bytes.EMPTY), MALFORMED, "MessagePack"},
                new Object[] {framed(Fields.version(1).put("id", 1).encode()), MALFORMED, "field op is missing"},
                new Object[] {
                    framed(new Frame.Success(1, new Fields()).toFields().encode()), MALFORMED, "only send calls"
                },
                new Object[] {framed(Fields.version(2).encode()), UNKNOWN_VERSION, "wire protocol version 2"},
                new Object[] {framed(Bytes.of(new byte[Limits.FRAME_BYTES + 1])), TOO_LARGE, "over the limit"},
                new Object[] {Unpooled.buffer().writeInt(-1), TOO_LARGE, "limit of " + Limits.FRAME_BYTES});
    }

    static ByteBuf framed(Bytes content) {
        return Unpooled.buffer().writeInt(content.length()).writeBytes(content.toArray());
    }

    @ParameterizedTest
    @MethodSource("badFrames")
    void aBadFrameEndsItsConnectionWithTheReason(ByteBuf frame, Refusal.Code code, String words) {
        Raw client = raw(asAda);
        client.channel.writeAndFlush(frame).awaitUninterruptibly();
        client.isEndedWith(code, words);
        assertCarriesOn();
    }

    @Test
    void aClientThatStaysSilentIsCutOff() throws IOException {
        restart(relay, Duration.ofSeconds(3));
        try (Socket noHandshake = new Socket(InetAddress.getLoopbackAddress(), port())) {
            raw(asAda).isEndedWith(UNAVAILABLE, "idle");
            noHandshake.setSoTimeout(30_000);
            assertThatCode(noHandshake.getInputStream()::readAllBytes).doesNotThrowAnyException();
        }
    }

    @Test
    void aFaultFailsOneCallAndItsMessageGoesNowhere() {
        PrintStream original = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try (ServerConnection connection = connect(asAda)) {
            assertThatThrownBy(() -> connection.call(new Call("private")))
                    .hasMessageContaining("unexpectedly")
                    .hasMessageNotContaining("private");
            assertRefused(() -> connection.call(new Call("too-large")), TOO_LARGE, "over the limit");
            assertThat(connection.call(new Request.Ping())).isTrue();
        } finally {
            System.setErr(original);
        }
        assertThat(log.toString(UTF_8)).contains("IllegalStateException").doesNotContain("private");
    }

    @Test
    void oneConnectionCannotTakeAllWorkers() {
        Raw greedy = raw(asAda);
        greedy.call(100, "block");
        await().until(() -> served.get() >= ClientConnection.RUNNING_CALLS);
        assertCarriesOn();
        assertThat(served).hasValue(ClientConnection.RUNNING_CALLS + 1);
        released.complete(new Fields());
        await().until(() -> greedy.received.size() == 100);
        assertThat(greedy.received).hasOnlyElementsOfType(Frame.Success.class);
    }

    @Test
    void unansweredCallsPastTheLimitAreRefused() {
        Raw client = raw(asAda);
        client.call(ClientConnection.OPEN_CALLS + 1, "wait");
        await().until(() -> !client.received.isEmpty());
        assertThat(((Frame.Failure) client.received.get(0)).refusal().code()).isEqualTo(TOO_FAST);
    }

    @Test
    void aClientThatStopsReadingIsServedNoFurtherAndLosesNoNews() {
        Raw client = raw(asAda);
        client.call(1, "who");
        await().until(() -> client.received.size() == 1);
        client.channel.config().setAutoRead(false);
        client.call(100, "large");
        AtomicInteger before = new AtomicInteger();
        await().during(Duration.ofMillis(500)).until(() -> before.getAndSet(served.get()) == served.get());
        assertThat(served.get()).isLessThan(70);

        ChannelId channel = new ChannelId(Bytes.random(ChannelId.LENGTH));
        IntStream.rangeClosed(1, 10_000).forEach(head -> lastCaller.push(new Push.News(channel, head)));
        assertCarriesOn();
        client.channel.config().setAutoRead(true);
        await().atMost(Duration.ofMinutes(2))
                .until(() -> client.received.stream()
                                .filter(Frame.Success.class::isInstance)
                                .count()
                        == 101);
        assertThat(client.received)
                .filteredOn(Frame.Notice.class::isInstance)
                .map(frame -> Push.from(((Frame.Notice) frame).push()).orElseThrow())
                .hasSizeLessThan(100)
                .last()
                .isEqualTo(new Push.News(channel, 10_000));
    }

    @Test
    void aPortInUseIsNamedAndIsFreeAsSoonAsItsServerCloses() {
        assertRefused(() -> start(server.port(), relay, LONG), UNAVAILABLE, ":" + server.port());
        ServerConnection connection = connect(asAda);
        restart(relay, LONG);
        assertRefused(() -> connection.call(new Request.Ping()), UNAVAILABLE, "relay");
        assertCarriesOn();
    }

    @Test
    void aUserMaySendTheLargestChunk() {
        Fields large = new Fields().put("content", Bytes.of(new byte[Limits.CHUNK_BYTES]));

        assertThat(connect(asAda).call(new Call("measure", large)).number("length"))
                .isEqualTo(Limits.CHUNK_BYTES);
    }

    @Test
    void aClientWithoutACertificateIsNobody() {
        assertRefused(() -> connect(Optional.empty()).call(new Call("who")), UNTRUSTED, "needs a user's certificate");
    }

    @Test
    void aRevokedUserIsCutOffAndStaysOut() {
        Raw client = raw(asAda);
        client.call(1, "who");
        await().until(() -> client.received.size() == 1);
        client.received.clear();

        shunned.add(ada.certificate().person().id());
        server.showOutShunned();

        client.isEndedWith(Refusal.Code.REVOKED, "revoked");
        assertRefused(() -> connect(asAda), Refusal.Code.REVOKED, "revoked");
    }
}
