package org.parley.relay.internal.store;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.exists;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.lte;
import static com.mongodb.client.model.Projections.include;
import static com.mongodb.client.model.Sorts.ascending;
import static com.mongodb.client.model.Sorts.descending;
import static java.util.stream.Collectors.toSet;

import com.mongodb.ConnectionString;
import com.mongodb.ErrorCategory;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.MongoWriteException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.parley.server.internal.Faults;
import org.parley.server.internal.Parts;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.ChannelId;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.log.Entry;
import org.parley.wire.internal.log.Header;
import org.parley.wire.internal.log.RunState;

/** The store for deployments. Writes are journaled on a majority and reads come from one, whatever the URI says. */
public final class MongoStore implements Store {
    private static final String DEFAULT_DATABASE = "parley";
    private static final int PATIENCE_SECONDS = 10;
    private static final int BATCH = 128;

    private final MongoClient client;
    private final MongoCollection<Document> meta;
    private final MongoCollection<Document> entries;
    private final MongoCollection<Document> chunks;
    private final MongoCollection<Document> states;

    private MongoStore(MongoClient client, String name) {
        MongoDatabase database = client.getDatabase(name);
        this.client = client;
        this.meta = database.getCollection("meta");
        this.entries = database.getCollection("entries");
        this.chunks = database.getCollection("chunks");
        this.states = database.getCollection("states");
    }

    public static Store open(String uri) {
        return connect(uri, store -> {
            unlessTaken(() -> store.meta.insertOne(new Document("_id", "format").append("version", VERSION)));
            store.requireVersion();
            store.createIndexes();
        });
    }

    public static Store openReadOnly(String uri) {
        return connect(uri, MongoStore::requireVersion);
    }

    private static Store connect(String uri, Consumer<MongoStore> prepare) {
        return Parts.assemble(parts -> {
            try {
                ConnectionString address = new ConnectionString(uri);
                MongoStore store = new MongoStore(
                        parts.add(MongoClients.create(settings(address))),
                        Objects.requireNonNullElse(address.getDatabase(), DEFAULT_DATABASE));
                prepare.accept(store);
                return store;
            } catch (IllegalArgumentException e) {
                // The driver's message may quote the URI, and with it a password.
                throw new Refusal(
                        Refusal.Code.MALFORMED, "That is not a MongoDB URI: expected mongodb://HOST:PORT/DATABASE.");
            } catch (MongoException e) {
                throw new Refusal(Refusal.Code.UNAVAILABLE, "Cannot use MongoDB: " + e.getMessage(), e);
            }
        });
    }

    private static MongoClientSettings settings(ConnectionString address) {
        return MongoClientSettings.builder()
                .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS))
                .applyToSocketSettings(socket -> socket.readTimeout(3L * PATIENCE_SECONDS, TimeUnit.SECONDS))
                .applyConnectionString(address)
                .writeConcern(WriteConcern.MAJORITY.withJournal(true).withWTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS))
                .readConcern(ReadConcern.MAJORITY)
                .readPreference(ReadPreference.primary())
                .build();
    }

    private void requireVersion() {
        Document format = meta.find(eq("_id", "format")).first();
        if (format == null) {
            throw new Refusal(Refusal.Code.NOT_FOUND, "That MongoDB database holds no " + FORMAT + ".");
        }
        Refusal.requireVersion(FORMAT, format.get("version") instanceof Number found ? found.longValue() : 0, VERSION);
    }

    private void createIndexes() {
        entries.createIndex(Indexes.ascending("channel", "sequence"), new IndexOptions().unique(true));
        entries.createIndex(Indexes.ascending("channel", "sender", "key"), new IndexOptions().unique(true));
        entries.createIndex(
                Indexes.ascending("channel", "change"), new IndexOptions().partialFilterExpression(exists("change")));
        entries.createIndex(
                Indexes.ascending("added", "channel"), new IndexOptions().partialFilterExpression(exists("added")));
        chunks.createIndex(Indexes.ascending("channel", "digest"), new IndexOptions().unique(true));
    }

    @Override
    public boolean insert(Entry entry) {
        Header header = entry.header();
        Document document = new Document("channel", binary(header.channel().bytes()))
                .append("sequence", entry.sequence())
                .append("sender", binary(header.sender().bytes()))
                .append("key", header.key())
                .append("entry", binary(entry.toFields().encode()));
        if (header.change().isPresent()) {
            // The sequence number once more, in a field that only changes have, for their own small index.
            document.append("change", entry.sequence())
                    .append(
                            "added",
                            Records.added(header).stream()
                                    .map(user -> binary(user.bytes()))
                                    .toList());
        }
        return attempt(() -> unlessTaken(() -> entries.insertOne(document)));
    }

    @Override
    public long head(ChannelId channel) {
        return first(entries.find(in(channel)).sort(descending("sequence")), "sequence", Long.class)
                .orElse(0L);
    }

    @Override
    public Optional<Long> sequenceOf(ChannelId channel, UserId sender, String key) {
        Bson step = and(in(channel), eq("sender", binary(sender.bytes())), eq("key", key));
        return first(entries.find(step), "sequence", Long.class);
    }

    @Override
    public List<Entry> entries(ChannelId channel, long after, long upTo, long maxBytes) {
        return range(channel, "sequence", after, upTo, maxBytes);
    }

    @Override
    public List<Entry> changes(ChannelId channel, long after, long upTo) {
        return range(channel, "change", after, upTo, Long.MAX_VALUE);
    }

    private List<Entry> range(ChannelId channel, String field, long after, long upTo, long maxBytes) {
        FindIterable<Document> found = entries.find(and(in(channel), gt(field, after), lte(field, upTo)))
                .sort(ascending(field));
        return scan(
                found, "entry", all -> all.takeWhile(Records.budget(maxBytes)).map(Records::entry));
    }

    @Override
    public List<ChannelId> channelsOf(UserId user, Optional<ChannelId> after, int limit) {
        FindIterable<Document> found = entries.find(
                        and(eq("added", binary(user.bytes())), gt("channel", binary(Records.lowerBound(after)))))
                .sort(ascending("channel"))
                // Without the hint the planner may walk an index of all channels, because that is sorted too.
                .hint(Indexes.ascending("added", "channel"));
        return scan(found, "channel", all -> all.distinct().limit(limit).map(ChannelId::new));
    }

    @Override
    public void putChunk(ChannelId channel, Bytes content) {
        Document document = new Document("channel", binary(channel.bytes()))
                .append("digest", binary(content.sha256()))
                .append("size", content.length())
                .append("content", binary(content));
        attempt(() -> unlessTaken(() -> chunks.insertOne(document)));
    }

    @Override
    public Optional<Bytes> chunk(ChannelId channel, Bytes digest) {
        return first(findChunk(channel, digest), "content", Binary.class).map(MongoStore::bytes);
    }

    @Override
    public Optional<Integer> chunkSize(ChannelId channel, Bytes digest) {
        return first(findChunk(channel, digest), "size", Integer.class);
    }

    private FindIterable<Document> findChunk(ChannelId channel, Bytes digest) {
        return chunks.find(and(in(channel), eq("digest", binary(digest))));
    }

    @Override
    public void setState(ChannelId channel, RunState state) {
        Bson notLater = and(eq("_id", binary(channel.bytes())), lte("rank", Records.rank(state)));
        Document document = new Document("rank", Records.rank(state))
                .append("state", binary(state.toFields().encode()));
        // An upsert collides with a later state, or with a first one that raced it and may yet be the earlier.
        attempt(() -> unlessTaken(() -> states.replaceOne(notLater, document, new ReplaceOptions().upsert(true)))
                || states.replaceOne(notLater, document).wasAcknowledged());
    }

    @Override
    public Optional<RunState> state(ChannelId channel) {
        return first(states.find(eq("_id", binary(channel.bytes()))), "state", Binary.class)
                .map(encoded -> Records.state(bytes(encoded)));
    }

    @Override
    public Set<ChannelId> channels() {
        return Stream.of(entries.find(eq("sequence", 1L)), chunks.find())
                .flatMap(found -> scan(found, "channel", all -> all.map(ChannelId::new)).stream())
                .collect(toSet());
    }

    @Override
    public List<Bytes> chunks(ChannelId channel) {
        return scan(chunks.find(in(channel)).sort(ascending("digest")), "content", all -> all);
    }

    @Override
    public void close() {
        client.close();
    }

    private static <T> Optional<T> first(FindIterable<Document> found, String field, Class<T> type) {
        return attempt(() ->
                        Optional.ofNullable(found.projection(include(field)).first()))
                .map(document -> document.get(field, type));
    }

    /** Streams one binary field of what was found, fetching no more than {@code select} takes. */
    private static <T> List<T> scan(
            FindIterable<Document> found, String field, Function<Stream<Bytes>, Stream<T>> select) {
        return attempt(() -> {
            try (MongoCursor<Document> cursor =
                    found.projection(include(field)).batchSize(BATCH).cursor()) {
                Stream<Document> documents =
                        StreamSupport.stream(Spliterators.spliteratorUnknownSize(cursor, Spliterator.ORDERED), false);
                return select.apply(documents.map(document -> bytes(document.get(field, Binary.class))))
                        .toList();
            }
        });
    }

    /** Runs a write; false if a unique index refused it. */
    private static boolean unlessTaken(Runnable write) {
        try {
            write.run();
            return true;
        } catch (MongoWriteException e) {
            if (e.getError().getCategory() != ErrorCategory.DUPLICATE_KEY) {
                throw e;
            }
            return false;
        }
    }

    private static <T> T attempt(Supplier<T> operation) {
        try {
            return operation.get();
        } catch (MongoException | IllegalStateException e) {
            // The driver throws the latter once it has been closed.
            throw Faults.storeFailure(e);
        }
    }

    private static Bson in(ChannelId channel) {
        return eq("channel", binary(channel.bytes()));
    }

    private static Binary binary(Bytes bytes) {
        return new Binary(bytes.toArray());
    }

    private static Bytes bytes(Binary binary) {
        return Bytes.of(binary.getData());
    }
}
