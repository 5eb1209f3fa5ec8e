package org.parley.relay.internal;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.parley.server.spi.Pools;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.PrivateFiles;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.RelayId;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.SigningRequest;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.Tls;
import org.parley.wire.spi.pki.TlsKey;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Registration;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.TlsConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The relay's TLS key and certificate: asked of the keyserver once, kept in the data folder, and renewed when due. */
public final class Enrolment implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Enrolment.class);
    private static final int VERSION = 1;
    private static final Duration CHECK_INTERVAL = Duration.ofMinutes(10);

    private final Path file;
    private final Bytes secret;
    private final Clock clock;
    private final ExecutorService renewer;
    private volatile Identity identity;

    /** All that is kept. The link's secret is not: the key is enough to renew. */
    private record Identity(TlsKey keys, Registration registration, Address keyserver) {
        static Identity from(Fields fields) {
            return new Identity(
                    TlsKey.from(fields.fields("keys")),
                    Registration.from(fields.fields("registration")),
                    Address.parse(fields.text("keyserver")));
        }

        Identity savedTo(Path file) {
            PrivateFiles.write(
                    file,
                    Fields.version(VERSION)
                            .put("keys", keys.toFields())
                            .put("registration", registration.toFields())
                            .put("keyserver", keyserver.toString()));
            return this;
        }

        Bytes authority() {
            return registration.authority().fingerprint();
        }
    }

    private Enrolment(Path file, Optional<Link> link, Clock clock) {
        this.file = file;
        this.secret = link.map(Link::secret).orElse(Bytes.EMPTY);
        this.clock = clock;
        this.identity = PrivateFiles.read(file, "relay identity", VERSION, Identity::from)
                .map(kept -> link.map(given -> follow(kept, given)).orElse(kept))
                .orElseGet(() -> enrol(link));
        if (clock.instant().isAfter(identity.registration().certificate().expiry())) {
            try {
                renew();
            } catch (Refusal e) {
                if (e.code() != Refusal.Code.REVOKED) {
                    throw new Refusal(
                            e.code(), "The relay's certificate has lapsed and cannot be renewed. " + e.getMessage(), e);
                }
                replaceRevokedKey();
            }
        }
        this.renewer = Pools.repeat("relay-renewal", CHECK_INTERVAL, this::renewIfDue);
    }

    public static Enrolment open(Path data, Optional<Link> link, Clock clock) {
        return new Enrolment(data.resolve("identity"), link, clock);
    }

    public Credentials credentials() {
        Identity now = identity;
        return new Credentials(
                now.keys(), now.registration().certificate(), now.registration().authority());
    }

    public RelayId id() {
        return RelayId.of(identity.keys().publicKey());
    }

    /** Enrols anew. That takes the link that the revocation has made. Call it before the relay listens. */
    public synchronized void replaceRevokedKey() {
        try {
            identity = register(TlsKey.generate(), identity.keyserver(), identity.authority());
        } catch (Refusal e) {
            throw new Refusal(
                    e.code(),
                    "The operator has revoked this relay's key. Start it with the keyserver's new enrolment link. "
                            + e.getMessage(),
                    e);
        }
    }

    /** Asks the keyserver for something that needs no certificate. */
    <R> R ask(Request<R> request) {
        Identity now = identity;
        return ask(now.keyserver(), now.authority(), request);
    }

    private Identity enrol(Optional<Link> link) {
        Link given = link.orElseThrow(() -> new Refusal(
                Refusal.Code.NOT_FOUND,
                "This relay has no certificate yet. Start it once with the keyserver's enrolment link."));
        return register(TlsKey.generate(), given.keyserver(), given.authority());
    }

    /** Takes the keyserver's present address from a link. */
    private Identity follow(Identity kept, Link link) {
        if (!link.authority().equals(kept.authority())) {
            throw new Refusal(
                    Refusal.Code.UNTRUSTED,
                    "The enrolment link is from another installation than " + file
                            + ". Use this relay's own link, or a new data folder.");
        }
        return link.keyserver().equals(kept.keyserver())
                ? kept
                : new Identity(kept.keys(), kept.registration(), link.keyserver()).savedTo(file);
    }

    private void renewIfDue() {
        Certificate certificate = identity.registration().certificate();
        try {
            if (certificate.dueForRenewal(clock.instant())) {
                renew();
            }
        } catch (Refusal e) {
            LOG.atWarn()
                    .addKeyValue("lapses", certificate.expiry())
                    .addKeyValue("cause", e.getMessage())
                    .log("The relay's certificate could not be renewed yet");
        }
    }

    private synchronized void renew() {
        Identity old = identity;
        identity = register(old.keys(), old.keyserver(), old.authority());
        LOG.atInfo()
                .addKeyValue("lapses", identity.registration().certificate().expiry())
                .log("The relay's certificate is renewed");
    }

    private Identity register(TlsKey keys, Address keyserver, Bytes authority) {
        Bytes request = SigningRequest.create(Subject.service(Role.RELAY), keys);
        return new Identity(keys, ask(keyserver, authority, new KeyserverRequest.Register(request, secret)), keyserver)
                .savedTo(file);
    }

    private <R> R ask(Address keyserver, Bytes authority, Request<R> request) {
        EventLoopGroup loop = new NioEventLoopGroup(1, new DefaultThreadFactory("relay-enrolment", true));
        Tls tls = Tls.client(authority, Role.KEYSERVER, Optional.empty(), clock);
        try (TlsConnection connection = TlsConnection.open(loop, keyserver, tls, Role.KEYSERVER, push -> {})) {
            return connection.call(request);
        } finally {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }

    @Override
    public void close() {
        renewer.shutdownNow();
        Pools.stop(renewer, Duration.ofSeconds(2));
    }
}
