package org.parley.relay.spi;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.relay.internal.store.MongoStore;
import org.parley.relay.internal.store.SqliteStore;
import org.parley.server.spi.StartedParts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.PrivateFiles;

/** Where a relay keeps its channels: in MongoDB if that is given, else in its data folder. */
public record StoreLocation(Path data, Optional<Mongo> mongo) {
    public static StoreLocation in(Path data) {
        return new StoreLocation(data, Optional.empty());
    }

    Path database() {
        return data.resolve("relay.db");
    }

    /** Opens the store, and gives it {@code generation} if it is new. A relay must not come up empty for a forgotten setting. */
    ChannelStore open(long generation) {
        requireChosen();
        ChannelStore store = mongo.map(address -> MongoStore.open(address, generation))
                .orElseGet(() -> SqliteStore.open(database(), generation));
        if (mongo.isPresent() && !Files.exists(mongoMark())) {
            markMongo();
        }
        return store;
    }

    ChannelStore openReadOnly() {
        requireChosen();
        return requireFinished(
                mongo.map(MongoStore::openReadOnly).orElseGet(() -> SqliteStore.openReadOnly(database())));
    }

    static ChannelStore requireFinished(ChannelStore store) {
        return StartedParts.assemble(parts -> {
            if (parts.add(store).generation() == ChannelStore.UNFINISHED) {
                throw new Refusal(
                        Refusal.Code.NOT_FOUND,
                        "A restore or move into the relay's store was cut short. Run it again.");
            }
            return store;
        });
    }

    boolean hasRelay() {
        return Files.exists(database()) || Files.exists(mongoMark());
    }

    void markMongo() {
        PrivateFiles.write(mongoMark(), Fields.version(1));
    }

    private Path mongoMark() {
        return data.resolve("uses-mongodb");
    }

    private void requireChosen() {
        boolean marked = Files.exists(mongoMark());
        if (mongo.isEmpty() && marked) {
            throw new Refusal(
                    Refusal.Code.NOT_FOUND,
                    "The relay in " + data + " keeps its channels in MongoDB. Give that database's URI.");
        }
        if (mongo.isPresent() && !marked && Files.exists(database())) {
            throw new Refusal(
                    Refusal.Code.TAKEN,
                    "The relay's channels are in " + database()
                            + ", not in MongoDB. Move them with `parley admin move-to-mongo`.");
        }
    }
}
