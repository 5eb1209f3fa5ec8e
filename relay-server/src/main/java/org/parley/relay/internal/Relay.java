package org.parley.relay.internal;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.parley.relay.internal.store.Store;
import org.parley.server.internal.FolderLock;
import org.parley.server.internal.Monitor;
import org.parley.server.internal.Parts;
import org.parley.server.internal.Server;
import org.parley.server.internal.Service;
import org.parley.server.internal.Site;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Link;
import org.parley.wire.internal.pki.Role;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running relay. It stores and forwards sealed entries, and has no key that opens one. */
public final class Relay implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
    private static final String NAME = Role.RELAY.wireName();
    private static final Duration SWEEP = Duration.ofHours(6);

    private final Parts parts;
    private final int port;

    /**
     * How to run a relay.
     *
     * @param enrolment the keyserver's link for relays; needed on the first start, and when the keyserver has moved
     */
    public record Settings(
            Place place, InetSocketAddress bind, Optional<Link> enrolment, Retention retention, Site site) {
        public Settings on(InetSocketAddress address) {
            return new Settings(place, address, enrolment, retention, site);
        }

        public Settings enrolledBy(Optional<Link> link) {
            return new Settings(place, bind, link, retention, site);
        }
    }

    private Relay(Settings settings, Parts parts) {
        this.parts = parts;
        Site site = settings.site();
        Clock clock = site.clock();
        Path data = settings.place().data();
        parts.add(FolderLock.acquire(data));
        Enrolment enrolment = parts.add(Enrolment.open(data, settings.enrolment(), clock));
        Store store = parts.add(Place.requireFinished(settings.place().open(clock.millis())));
        Revoked revoked = new Revoked(data, enrolment, clock);
        revoked.poll();
        if (revoked.includesThisRelay()) {
            enrolment.replaceRevokedKey();
            revoked.poll();
        }

        Heads heads = new Heads(store);
        Storage storage = new Storage(store, site);
        Online online = new Online();
        News news = new News(heads, online::tell);
        boolean shared = Peers.join(store, news, online, site, parts);
        Service service = new RelayService(
                new Channels(store, heads, storage, clock),
                new Appends(store, heads, storage, news, site, enrolment.credentials().authority()),
                online,
                parts.add(new Turns(clock)),
                revoked,
                enrolment.credentials().authority());
        Server server =
                parts.add(Server.start(new Server.Settings(settings.bind(), enrolment::credentials, site), service));
        port = server.port();

        parts.repeat("relay-revocations", Revoked.POLL, () -> {
            revoked.poll();
            server.showOutShunned();
        });
        parts.repeat("relay-generation", Revoked.POLL, heads::checkGeneration);
        parts.repeat("relay-expiry", SWEEP, new Expiry(store, heads, storage, settings.retention(), site)::sweep);
        site.monitor()
                .gauge(
                        Monitor.Reading.REVOCATIONS_FETCHED,
                        NAME,
                        () -> revoked.fetched().getEpochSecond());
        parts.add(site.monitor().readyWhile(NAME, () -> {
            revoked.requireThisRelayGood();
            store.probe();
        }));
        LOG.atInfo()
                .addKeyValue("port", port)
                .addKeyValue("id", enrolment.id())
                .addKeyValue(
                        "store",
                        shared ? "replica-set" : settings.place().mongo().isPresent() ? "standalone-mongod" : "sqlite")
                .log("The relay listens");
    }

    /** Starts a relay, or throws a {@link Refusal} that says what is in the way. */
    public static Relay start(Settings settings) {
        return Parts.assemble(parts -> new Relay(settings, parts));
    }

    public int port() {
        return port;
    }

    @Override
    public void close() {
        parts.close();
    }
}
