package org.parley.relay.spi;

import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.relay.internal.store.MongoStore;
import org.parley.relay.internal.store.Transfer;
import org.parley.server.spi.FolderLock;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.PrivateFiles;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.RunState;

/** What an operator does to a relay's store. Reading is safe beside running relays; whatever writes needs them stopped. */
public final class RelayAdmin {
    private RelayAdmin() {}

    /** All that a relay holds of one channel. */
    public record StoredChannel(ChannelId id, Optional<RunState> state, List<Entry> entries, List<Bytes> chunks) {}

    /** {@code bytes} has what each account is charged. */
    public record Usage(long channels, long entries, long expired, Map<UserId, Long> bytes) {}

    public static boolean isIn(StoreLocation place) {
        return place.hasRelay() || place.mongo().isPresent();
    }

    /** Everything in the store, in order of channel ids. It must fit in memory. */
    public static List<StoredChannel> inspect(StoreLocation place) {
        try (ChannelStore store = place.openReadOnly()) {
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

    public static Usage usage(StoreLocation place) {
        try (ChannelStore store = place.openReadOnly()) {
            long[] heads = store.channels().mapToLong(store::head).toArray();
            LongSummaryStatistics live =
                    LongStream.of(heads).filter(head -> head > 0).summaryStatistics();
            return new Usage(
                    live.getCount(),
                    live.getSum(),
                    LongStream.of(heads)
                            .filter(head -> head == ChannelStore.EXPIRED)
                            .count(),
                    store.usage());
        }
    }

    /** Writes the store into a new folder as SQLite, and says how many channels it has. */
    public static long copyTo(StoreLocation place, Path target) {
        try (ChannelStore from = place.openReadOnly();
                ChannelStore to =
                        StoreLocation.in(PrivateFiles.createFolder(target)).open(ChannelStore.UNFINISHED)) {
            return Transfer.copy(from, to, from.generation());
        }
    }

    /** Fills a store that no relay has used from what {@link #copyTo} wrote, in a new generation. */
    public static long restore(Path copy, StoreLocation place, Clock clock) {
        try (FolderLock lock = FolderLock.acquire(place.data());
                ChannelStore from = StoreLocation.in(copy).openReadOnly();
                ChannelStore to = place.open(ChannelStore.UNFINISHED)) {
            return Transfer.copy(from, to, generationAfter(from, clock));
        }
    }

    /** Starts a new generation in a store that was restored by other means. */
    public static void markRestored(StoreLocation place, Clock clock) {
        long generation;
        try (ChannelStore store = place.openReadOnly()) {
            generation = generationAfter(store, clock);
        }
        try (FolderLock lock = FolderLock.acquire(place.data());
                ChannelStore store = place.open(generation)) {
            store.setGeneration(generation);
        }
    }

    /** Copies the data folder's store into a database that no relay has used. The SQLite file stays, but is no longer read. */
    public static long moveToMongo(Path data, Mongo mongo) {
        StoreLocation here = StoreLocation.in(data);
        try (FolderLock lock = FolderLock.acquire(data);
                ChannelStore from = here.openReadOnly();
                ChannelStore to = MongoStore.open(mongo, ChannelStore.UNFINISHED)) {
            long channels = Transfer.copy(from, to, from.generation());
            here.markMongo();
            return channels;
        }
    }

    /** The clock, so that restoring one backup twice gives two generations. */
    private static long generationAfter(ChannelStore store, Clock clock) {
        return Math.max(store.generation() + 1, clock.millis());
    }
}
