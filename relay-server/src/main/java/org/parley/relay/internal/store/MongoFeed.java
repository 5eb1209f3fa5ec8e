package org.parley.relay.internal.store;

import com.mongodb.MongoException;
import com.mongodb.MongoServerException;
import com.mongodb.WriteConcern;
import com.mongodb.client.ChangeStreamIterable;
import com.mongodb.client.MongoChangeStreamCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.changestream.ChangeStreamDocument;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.types.Binary;
import org.jspecify.annotations.Nullable;
import org.parley.server.spi.Pools;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows a replica set's change stream, and takes it up where it was after an election or an outage. */
final class MongoFeed implements Feed {
    private static final Logger LOG = LoggerFactory.getLogger(MongoFeed.class);
    private static final Duration RETRY = Duration.ofMillis(500);
    /** The server's answers when a stream cannot go on from a token: its history is lost, or it is for other data. */
    private static final Set<Integer> CANNOT_RESUME = Set.of(260, 280, 286);

    private final MongoDatabase database;
    private final Binary self;
    private final Listener listener;
    private final ExecutorService reader;
    private @Nullable MongoChangeStreamCursor<ChangeStreamDocument<Document>> cursor;
    private @Nullable BsonDocument position;
    private volatile boolean closed;

    /** {@code self} is what this relay writes into the field {@code relay}. Nothing after this returns is missed. */
    MongoFeed(MongoDatabase database, Binary self, Listener listener) {
        this.database = database;
        this.self = self;
        this.listener = listener;
        this.cursor = open();
        this.reader = Pools.repeat("relay-feed", RETRY, this::read);
    }

    @Override
    public void tell(Bytes notice) {
        Documents.attempt(() -> database.getCollection(MongoStore.NOTICES)
                .withWriteConcern(WriteConcern.W1)
                .insertOne(new Document("relay", self)
                        .append("at", new BsonDateTime(System.currentTimeMillis()))
                        .append("notice", new Binary(notice.toArray()))));
    }

    private MongoChangeStreamCursor<ChangeStreamDocument<Document>> open() {
        ChangeStreamIterable<Document> stream = database.watch(List.of(
                Aggregates.match(Filters.and(
                        Filters.eq("operationType", "insert"),
                        Filters.in("ns.coll", MongoStore.ENTRIES, MongoStore.NOTICES),
                        Filters.ne("fullDocument.relay", self))),
                Aggregates.project(Projections.exclude("fullDocument.entry", "fullDocument.added"))));
        MongoChangeStreamCursor<ChangeStreamDocument<Document>> opened =
                (position == null ? stream : stream.startAfter(position)).cursor();
        position = opened.getResumeToken() == null ? position : opened.getResumeToken();
        return opened;
    }

    private void read() {
        boolean interrupted = cursor == null;
        try (MongoChangeStreamCursor<ChangeStreamDocument<Document>> events = cursor == null ? open() : cursor) {
            if (interrupted) {
                LOG.info("The change stream goes on");
                listener.resumed();
            }
            while (!closed) {
                ChangeStreamDocument<Document> event = events.tryNext();
                if (event != null && event.getFullDocument() != null) {
                    deliver(event.getFullDocument());
                }
                // Only now, so that an event whose listener met a failing store comes again.
                position = events.getResumeToken();
                if (event == null && events.getServerCursor() == null) {
                    // The server has ended the stream, as it does when the database is dropped. The token may lie
                    // before
                    // that event, which the filter hides, so a stream that went on from it would end again.
                    position = null;
                    LOG.warn("The change stream was invalidated");
                    return;
                }
            }
        } catch (MongoException | IllegalStateException | Refusal e) {
            if (e instanceof MongoServerException refused && CANNOT_RESUME.contains(refused.getCode())) {
                position = null;
            }
            if (!closed && !interrupted) {
                LOG.atWarn()
                        .addKeyValue("failure", e.getClass().getSimpleName())
                        .log("The change stream is interrupted");
            }
        } finally {
            cursor = null;
        }
    }

    private void deliver(Document document) {
        if (document.get("notice") instanceof Binary notice) {
            listener.heard(Bytes.of(notice.getData()));
        } else if (!document.containsKey(MongoStore.TOMBSTONE)) {
            listener.appended(
                    new ChannelId(Bytes.of(document.get("channel", Binary.class).getData())),
                    document.getLong("sequence"),
                    document.containsKey("change"));
        }
    }

    @Override
    public void close() {
        closed = true;
        reader.shutdownNow();
        Pools.stop(reader, Duration.ofSeconds(2));
    }
}
