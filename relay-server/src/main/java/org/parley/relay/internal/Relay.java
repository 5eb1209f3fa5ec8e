package org.parley.relay.internal;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.parley.relay.internal.store.MongoStore;
import org.parley.relay.internal.store.SqliteStore;
import org.parley.relay.internal.store.Store;
import org.parley.server.internal.FolderLock;
import org.parley.server.internal.Parts;
import org.parley.server.internal.Server;
import org.parley.server.internal.Service;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.ChannelId;
import org.parley.wire.internal.Link;
import org.parley.wire.internal.log.Entry;
import org.parley.wire.internal.log.RunState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running relay. It stores and forwards sealed entries, and has no key that opens one. */
public final class Relay implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
    private static final String DATABASE = "relay.db";

    private final Parts parts;
    private final int port;

    /**
     * How to run a relay.
     *
     * @param data its own folder, for its key and, without {@code mongoUri}, its store
     * @param enrolment the keyserver's link for relays; needed on the first start, and when the keyserver has moved
     */
    public record Settings(
            Path data, InetSocketAddress bind, Optional<String> mongoUri, Optional<Link> enrolment, Clock clock) {
        /** Leaves out the URI, which may hold a password. */
        @Override
        public String toString() {
            return "Relay.Settings[data=" + data + ", bind=" + bind + "]";
        }
    }

    /** All that a relay holds of one channel. */
    public record StoredChannel(ChannelId id, Optional<RunState> state, List<Entry> entries, List<Bytes> chunks) {}

    private Relay(Settings settings, Parts parts) {
        this.parts = parts;
        Clock clock = settings.clock();
        parts.add(FolderLock.acquire(settings.data()));
        Store store = parts.add(settings.mongoUri()
                .map(MongoStore::open)
                .orElseGet(() -> SqliteStore.open(settings.data().resolve(DATABASE))));
        Enrolment enrolment = parts.add(Enrolment.open(settings.data(), settings.enrolment(), clock));
        Online online = new Online();
        Service service =
                new RelayService(new Channels(store, clock, online::tell), online, parts.add(new Turns(clock)));
        port = parts.add(Server.start(new Server.Settings(settings.bind(), enrolment::credentials, clock), service))
                .port();
        LOG.info("The relay listens on port {}", port);
    }

    /** Starts a relay, or throws a {@link Refusal} that says what is in the way. */
    public static Relay start(Settings settings) {
        return Parts.assemble(parts -> new Relay(settings, parts));
    }

    /** Reads everything in a relay's store, in order of channel ids, whether or not the relay is running. */
    public static List<StoredChannel> inspect(Path data, Optional<String> mongoUri) {
        try (Store store = mongoUri.map(MongoStore::openReadOnly)
                .orElseGet(() -> SqliteStore.openReadOnly(data.resolve(DATABASE)))) {
            return store.channels().stream()
                    .sorted(Comparator.comparing(ChannelId::toString))
                    .map(id -> new StoredChannel(
                            id,
                            store.state(id),
                            store.entries(id, 0, Long.MAX_VALUE, Long.MAX_VALUE),
                            store.chunks(id)))
                    .toList();
        }
    }

    public int port() {
        return port;
    }

    @Override
    public void close() {
        parts.close();
    }
}
