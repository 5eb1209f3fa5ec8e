package org.parley.relay.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.parley.relay.spi.Relay;
import org.parley.relay.spi.Retention;
import org.parley.relay.spi.StoreLocation;
import org.parley.server.spi.Caller;
import org.parley.server.spi.Server;
import org.parley.server.spi.ServerContext;
import org.parley.server.spi.Service;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.SigningRequest;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.Tls;
import org.parley.wire.spi.pki.TlsKey;
import org.parley.wire.spi.rpc.Appended;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.Registration;
import org.parley.wire.spi.rpc.RelayRequest;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.TlsConnection;

/** A real relay on loopback, with as much of a keyserver as it takes to certify one. */
final class Installation implements AutoCloseable {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    final MovableClock clock = new MovableClock();
    final Authority authority = Authority.create(clock.instant());
    final AtomicInteger certified = new AtomicInteger();
    final List<UserId> revoked = new CopyOnWriteArrayList<>();
    ServerContext site = ServerContext.on(clock);
    final Server keyserver;
    final Link link;

    private final EventLoopGroup loop = new NioEventLoopGroup(1);
    private final Path data;
    private Relay relay;

    /** A user's connection, and all that was pushed on it. */
    record Client(TlsConnection connection, List<Push> pushes) {
        <R> R call(Request<R> request) {
            return connection.call(request);
        }

        /** Appends a channel's first entry. */
        ChannelId open(RelayRequest.Append first) {
            assertThat(call(first)).isEqualTo(new Appended(Appended.Outcome.STORED, 1));
            return first.signed().header().channel();
        }

        /** Two round trips, after which all that was pushed before has arrived. */
        List<Push> pushesSoFar() {
            call(new Request.Ping());
            call(new Request.Ping());
            return List.copyOf(pushes);
        }

        void isRefused(Request<?> request, Refusal.Code code, String words) {
            assertRefused(() -> call(request), code, words);
            assertThat(call(new Request.Ping())).isTrue();
        }
    }

    Installation(Path data) {
        this.data = data;
        TlsKey keys = TlsKey.generate();
        Supplier<Credentials> own = () -> authority.credentials(Subject.service(Role.KEYSERVER), keys, clock.instant());
        keyserver = Server.start(new Server.Settings(ANY_PORT, own, ServerContext.on(clock)), this::certify);
        link = new Link(
                new Address("127.0.0.1", keyserver.port()),
                List.of(),
                authority.certificate().fingerprint(),
                Bytes.random(16),
                Optional.empty());
        relay = Relay.start(
                new Relay.Settings(StoreLocation.in(data), ANY_PORT, Optional.of(link), Retention.DEFAULT, site));
    }

    static void assertRefused(Runnable action, Refusal.Code code, String words) {
        assertThatThrownBy(action::run)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(code));
    }

    private CompletableFuture<Fields> certify(Caller caller, String operation, Fields arguments) {
        if (KeyserverRequest.parse(operation, arguments) instanceof KeyserverRequest.GetRevocations get) {
            List<UserId> page = revoked.stream().skip(get.after()).toList();
            return Service.answer(get, authority.revocations(get.after(), get.after() + page.size(), page));
        }
        if (KeyserverRequest.parse(operation, arguments) instanceof KeyserverRequest.CountRevocations count) {
            return Service.answer(count, (long) revoked.size());
        }
        if (KeyserverRequest.parse(operation, arguments) instanceof KeyserverRequest.ReturnRevocations returned) {
            return Service.answer(returned, (long) revoked.size());
        }
        KeyserverRequest.Register register = (KeyserverRequest.Register) KeyserverRequest.parse(operation, arguments);
        SigningRequest request = SigningRequest.parse(register.request());
        Certificate issued = authority.issue(request.subject(), request.key(), clock.instant());
        certified.incrementAndGet();
        return Service.answer(register, new Registration(issued, authority.certificate(), List.of(), Optional.empty()));
    }

    Relay relay() {
        return relay;
    }

    /** Stops the relay and starts it on the same port. */
    void restart(Optional<Link> enrolment) {
        relay.close();
        relay = Relay.start(new Relay.Settings(
                StoreLocation.in(data),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), relay.port()),
                enrolment,
                Retention.DEFAULT,
                site));
    }

    Credentials credentialsOf(User user) {
        return authority.credentials(Subject.user(user.person()), user.tlsKeys(), clock.instant());
    }

    Client connect(User user) {
        return connect(Optional.of(credentialsOf(user)));
    }

    Client connect(Optional<Credentials> own) {
        List<Push> pushes = new CopyOnWriteArrayList<>();
        Tls tls = Tls.client(link.authority(), Role.RELAY, own, clock);
        return new Client(
                TlsConnection.open(loop, new Address("127.0.0.1", relay.port()), tls, Role.RELAY, pushes::add), pushes);
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        relay.close();
        keyserver.close();
    }
}
