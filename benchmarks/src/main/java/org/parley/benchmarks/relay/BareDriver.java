package org.parley.benchmarks.relay;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.bson.Document;
import org.parley.relay.spi.Mongo;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.rpc.RelayRequest;
import org.sqlite.SQLiteConfig;

/**
 * The same entries written by the store's own driver, one commit each and as durably, under the two unique keys that any log
 * needs. There is no network to clients, no signature to check and nobody to tell.
 */
final class BareDriver {
    private static final String BARE = "bare";

    private BareDriver() {}

    static double rate(StoreLocation place, List<List<RelayRequest.Append>> channels) throws Exception {
        return place.mongo().isPresent() ? mongo(place.mongo().get(), channels) : sqlite(place.data(), channels);
    }

    /** How often MongoDB's primary has scanned one of the relay's collections. */
    static long collectionScans(Mongo mongo) {
        try (MongoClient client = MongoClients.create(mongo.settings())) {
            MongoDatabase database = client.getDatabase("parley");
            return database.listCollectionNames().into(new ArrayList<>()).stream()
                    .filter(name -> !name.equals(BARE))
                    .map(name -> database.getCollection(name)
                            .aggregate(List.of(Document.parse("{$collStats: {queryExecStats: {}}}")))
                            .first())
                    .filter(Objects::nonNull)
                    .mapToLong(stats -> stats.getEmbedded(
                                    List.of("queryExecStats", "collectionScans", "total"), Number.class)
                            .longValue())
                    .sum();
        }
    }

    private static double sqlite(Path folder, List<List<RelayRequest.Append>> channels) throws Exception {
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        try (Connection database = config.createConnection(
                        "jdbc:sqlite:" + folder.resolve("bare.db").toUri());
                Statement schema = database.createStatement()) {
            schema.execute(
                    "CREATE TABLE IF NOT EXISTS log (channel BLOB, sequence INTEGER, sender BLOB, key TEXT, entry BLOB,"
                            + " PRIMARY KEY (channel, sequence), UNIQUE (channel, sender, key))");
            try (PreparedStatement insert = database.prepareStatement("INSERT INTO log VALUES (?, ?, ?, ?, ?)")) {
                return Load.rate(channels, (channel, entry) -> {
                    List<Object> values = List.copyOf(
                            record(channels.get(channel).get(entry), entry).values());
                    synchronized (insert) {
                        for (int i = 0; i < values.size(); i++) {
                            insert.setObject(i + 1, values.get(i));
                        }
                        insert.executeUpdate();
                    }
                });
            }
        }
    }

    private static double mongo(Mongo mongo, List<List<RelayRequest.Append>> channels) throws Exception {
        try (MongoClient client = MongoClients.create(mongo.settings())) {
            MongoCollection<Document> log = client.getDatabase("parley").getCollection(BARE);
            log.createIndex(Indexes.ascending("channel", "sequence"), new IndexOptions().unique(true));
            log.createIndex(Indexes.ascending("channel", "sender", "key"), new IndexOptions().unique(true));
            return Load.rate(
                    channels,
                    (channel, entry) ->
                            log.insertOne(record(channels.get(channel).get(entry), entry)));
        }
    }

    private static Document record(RelayRequest.Append append, int sequence) {
        EntryHeader header = append.signed().header();
        return new Document("channel", header.channel().bytes().toArray())
                .append("sequence", sequence)
                .append("sender", header.sender().bytes().toArray())
                .append("key", header.key())
                .append(
                        "entry",
                        Load.entry(append, sequence).toFields().encode().toArray());
    }
}
