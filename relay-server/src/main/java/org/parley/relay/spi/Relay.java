package org.parley.relay.spi;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.parley.relay.internal.Appends;
import org.parley.relay.internal.ChannelReads;
import org.parley.relay.internal.Enrolment;
import org.parley.relay.internal.Expiry;
import org.parley.relay.internal.Heads;
import org.parley.relay.internal.NewsAnnouncer;
import org.parley.relay.internal.OnlineUsers;
import org.parley.relay.internal.PeerRelays;
import org.parley.relay.internal.RelayService;
import org.parley.relay.internal.RevocationCopy;
import org.parley.relay.internal.StorageQuota;
import org.parley.relay.internal.TurnQueue;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.server.spi.FolderLock;
import org.parley.server.spi.Monitor;
import org.parley.server.spi.Server;
import org.parley.server.spi.ServerContext;
import org.parley.server.spi.Service;
import org.parley.server.spi.StartedParts;
import org.parley.server.spi.WebListener;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.pki.Role;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running relay. It stores and forwards sealed entries, and has no key that opens one. */
public final class Relay implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
    private static final String NAME = Role.RELAY.wireName();
    private static final Duration SWEEP = Duration.ofHours(6);

    private final StartedParts parts;
    private final Server server;

    /**
     * How to run a relay.
     *
     * @param enrolment the keyserver's link for relays; needed on the first start, and when the keyserver has moved
     */
    public record Settings(
            StoreLocation place,
            InetSocketAddress bind,
            Optional<Link> enrolment,
            Retention retention,
            ServerContext site) {
        public Settings on(InetSocketAddress address) {
            return new Settings(place, address, enrolment, retention, site);
        }

        public Settings enrolledBy(Optional<Link> link) {
            return new Settings(place, bind, link, retention, site);
        }
    }

    private Relay(Settings settings, StartedParts parts) {
        this.parts = parts;
        ServerContext site = settings.site();
        Clock clock = site.clock();
        Path data = settings.place().data();
        parts.add(FolderLock.acquire(data));
        Enrolment enrolment = parts.add(Enrolment.open(data, settings.enrolment(), clock));
        ChannelStore store =
                parts.add(StoreLocation.requireFinished(settings.place().open(clock.millis())));
        RevocationCopy revoked = new RevocationCopy(data, enrolment, clock);
        revoked.poll();
        if (revoked.includesThisRelay()) {
            enrolment.replaceRevokedKey();
            revoked.poll();
        }

        Heads heads = new Heads(store);
        StorageQuota storage = new StorageQuota(store, site);
        OnlineUsers online = new OnlineUsers();
        NewsAnnouncer news = new NewsAnnouncer(heads, online::tell);
        boolean shared = PeerRelays.join(store, news, online, site, parts);
        Service service = new RelayService(
                new ChannelReads(store, heads, storage, clock),
                new Appends(
                        store,
                        heads,
                        storage,
                        news,
                        site,
                        enrolment.credentials().authority()),
                online,
                parts.add(new TurnQueue(clock)),
                revoked,
                enrolment.credentials().authority());
        server = parts.add(Server.start(new Server.Settings(settings.bind(), enrolment::credentials, site), service));

        parts.repeat("relay-revocations", RevocationCopy.POLL, () -> {
            revoked.poll();
            server.showOutShunned();
        });
        parts.repeat("relay-generation", RevocationCopy.POLL, heads::checkGeneration);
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
                .addKeyValue("port", port())
                .addKeyValue("id", enrolment.id())
                .addKeyValue(
                        "store",
                        shared ? "replica-set" : settings.place().mongo().isPresent() ? "standalone-mongod" : "sqlite")
                .log("The relay listens");
    }

    /** Starts a relay, or throws a {@link Refusal} that says what is in the way. */
    public static Relay start(Settings settings) {
        return StartedParts.assemble(parts -> new Relay(settings, parts));
    }

    public int port() {
        return server.port();
    }

    /** Also takes the WebSockets that come to this listener. */
    public void serveOn(WebListener web) {
        web.route(server);
    }

    @Override
    public void close() {
        parts.close();
    }
}
