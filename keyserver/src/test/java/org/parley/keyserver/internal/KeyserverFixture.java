package org.parley.keyserver.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.parley.crypto.Cryptosystem;
import org.parley.crypto.Cryptosystems;
import org.parley.keyserver.spi.Admission;
import org.parley.keyserver.spi.Keyserver;
import org.parley.server.spi.ServerContext;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.SealingKey;
import org.parley.wire.spi.pki.SigningKey;
import org.parley.wire.spi.pki.SigningRequest;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.Tls;
import org.parley.wire.spi.pki.TlsKey;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Registration;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.TlsConnection;

/** A real keyserver on loopback, and the means to be its users. */
abstract class KeyserverFixture {
    static final List<Address> RELAYS = List.of(new Address("relay.example.org", 7400));

    final MovableClock clock = new MovableClock();
    final EventLoopGroup loop = new NioEventLoopGroup(1);

    @TempDir
    Path data;

    Admission admission = Admission.BY_SECRET;
    ServerContext site = ServerContext.on(clock);

    Keyserver keyserver;
    Link link;

    /** Someone's keys, before or after registering. */
    record Applicant(Person person, TlsKey tlsKeys, SealingKey sealingKey) {
        static Applicant named(String name) {
            TlsKey tls = TlsKey.generate();
            SealingKey sealing = new SealingKey(Bytes.random(32));
            Bytes signing = new SigningKey(Bytes.random(32)).publicKey();
            return new Applicant(
                    Person.of(new Email(name + "@example.org"), name, tls.publicKey(), signing, sealing.publicKey()),
                    tls,
                    sealing);
        }

        KeyserverRequest.Register with(Bytes secret) {
            return new KeyserverRequest.Register(SigningRequest.create(Subject.user(person), tlsKeys), secret);
        }
    }

    /** A registered user. Each call has a connection of its own, so it works across restarts. */
    final class Member {
        final Applicant keys;
        final Credentials credentials;

        Member(String name) {
            keys = Applicant.named(name);
            Registration registration = anonymously(keys.with(link.secret()));
            credentials = new Credentials(keys.tlsKeys(), registration.certificate(), registration.authority());
        }

        UserId id() {
            return keys.person().id();
        }

        <R> R call(Request<R> request) {
            try (TlsConnection connection = connect(Optional.of(credentials))) {
                return connection.call(request);
            }
        }
    }

    Keyserver.Settings settings(int poolSize, boolean allowInsecureKeys) {
        return new Keyserver.Settings(
                data,
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                Optional.empty(),
                OptionalInt.empty(),
                poolSize,
                allowInsecureKeys,
                Optional.of("https://example.org/app"),
                admission,
                site);
    }

    @BeforeEach
    void start() {
        keyserver = Keyserver.start(settings(0, false));
        link = keyserver.announce(RELAYS);
    }

    void restart(Keyserver.Settings settings, List<Cryptosystem> systems) {
        keyserver.close();
        keyserver = Keyserver.start(settings, systems);
    }

    void restart() {
        restart(settings(0, false), Cryptosystems.all());
    }

    @AfterEach
    void stop() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        keyserver.close();
    }

    TlsConnection connect(Optional<Credentials> own) {
        Tls tls = Tls.client(link.authority(), Role.KEYSERVER, own, clock);
        return TlsConnection.open(loop, keyserver.enrolmentLink().keyserver(), tls, Role.KEYSERVER, push -> {});
    }

    <R> R anonymously(Request<R> request) {
        try (TlsConnection connection = connect(Optional.empty())) {
            return connection.call(request);
        }
    }

    /** Every file of the data folder, journals included, as one string of bytes. */
    String everythingOnDisk() throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(data)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(asText(Bytes.of(Files.readAllBytes(file))));
            }
        }
        return all.toString();
    }

    static String asText(Bytes bytes) {
        return new String(bytes.toArray(), StandardCharsets.ISO_8859_1);
    }

    static void assertRefused(Runnable action, Refusal.Code code, String words) {
        assertThatThrownBy(action::run)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(code));
    }
}
