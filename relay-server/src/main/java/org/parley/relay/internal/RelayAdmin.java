package org.parley.relay.internal;

import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.parley.relay.internal.store.Mongo;
import org.parley.relay.internal.store.MongoStore;
import org.parley.relay.internal.store.Store;
import org.parley.relay.internal.store.Transfer;
import org.parley.server.internal.FolderLock;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.ChannelId;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.log.Entry;
import org.parley.wire.internal.log.RunState;
import org.parley.wire.spi.PrivateFiles;

/** What an operator does to a relay's store. Reading is safe beside running relays; whatever writes needs them stopped. */
public final class RelayAdmin {
    private RelayAdmin() {}

    /** All that a relay holds of one channel. */
    public record StoredChannel(ChannelId id, Optional<RunState> state, List<Entry> entries, List<Bytes> chunks) {}

    /** {@code bytes} has what each account is charged. */
    public record Usage(long channels, long entries, long expired, Map<UserId, Long> bytes) {}

    public static boolean isIn(Place place) {
        return place.hasRelay() || place.mongo().isPresent();
    }

    /** Everything in the store, in order of channel ids. It must fit in memory. */
    public static List<StoredChannel> inspect(Place place) {
        try (Store store = place.openReadOnly()) {
            return store.channels()
                    .map(id -> new StoredChannel(
                            id,
                            store.state(id),
                            store.entries(id, 0, Long.MAX_VALUE, Long.MAX_VALUE),
                            store.chunks(id)
                                    .flatMap(chunk -> store.chunk(id, chunk.digest()).stream())
                                    .toList()))
                    .toList();
        }
    }

    public static Usage usage(Place place) {
        try (Store store = place.openReadOnly()) {
            long[] heads = store.channels().mapToLong(store::head).toArray();
            LongSummaryStatistics live =
                    LongStream.of(heads).filter(head -> head > 0).summaryStatistics();
            return new Usage(
                    live.getCount(),
                    live.getSum(),
                    LongStream.of(heads).filter(head -> head == Store.EXPIRED).count(),
                    store.usage());
        }
    }

    /** Writes the store into a new folder as SQLite, and says how many channels it has. */
    public static long copyTo(Place place, Path target) {
        try (Store from = place.openReadOnly();
                Store to = Place.in(PrivateFiles.createFolder(target)).open(Store.UNFINISHED)) {
            return Transfer.copy(from, to, from.generation());
        }
    }

    /** Fills a store that no relay has used from what {@link #copyTo} wrote, in a new generation. */
    public static long restore(Path copy, Place place, Clock clock) {
        try (FolderLock lock = FolderLock.acquire(place.data());
                Store from = Place.in(copy).openReadOnly();
                Store to = place.open(Store.UNFINISHED)) {
            return Transfer.copy(from, to, generationAfter(from, clock));
        }
    }

    /** Starts a new generation in a store that was restored by other means. */
    public static void markRestored(Place place, Clock clock) {
        long generation;
        try (Store store = place.openReadOnly()) {
            generation = generationAfter(store, clock);
        }
        try (FolderLock lock = FolderLock.acquire(place.data());
                Store store = place.open(generation)) {
            store.setGeneration(generation);
        }
    }

    /** Copies the data folder's store into a database that no relay has used. The SQLite file stays, but is no longer read. */
    public static long moveToMongo(Path data, Mongo mongo) {
        Place here = Place.in(data);
        try (FolderLock lock = FolderLock.acquire(data);
                Store from = here.openReadOnly();
                Store to = MongoStore.open(mongo, Store.UNFINISHED)) {
            long channels = Transfer.copy(from, to, from.generation());
            here.markMongo();
            return channels;
        }
    }

    /** The clock, so that restoring one backup twice gives two generations. */
    private static long generationAfter(Store store, Clock clock) {
        return Math.max(store.generation() + 1, clock.millis());
    }
}
