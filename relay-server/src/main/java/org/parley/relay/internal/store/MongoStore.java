package org.parley.relay.internal.store;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.exists;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.lte;
import static com.mongodb.client.model.Projections.include;
import static com.mongodb.client.model.Sorts.ascending;
import static com.mongodb.client.model.Sorts.descending;
import static java.util.stream.Collectors.toMap;
import static org.parley.relay.internal.store.Documents.all;
import static org.parley.relay.internal.store.Documents.attempt;
import static org.parley.relay.internal.store.Documents.binary;
import static org.parley.relay.internal.store.Documents.bytes;
import static org.parley.relay.internal.store.Documents.first;
import static org.parley.relay.internal.store.Documents.in;
import static org.parley.relay.internal.store.Documents.scan;
import static org.parley.relay.internal.store.Documents.unlessTaken;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.InsertManyOptions;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Updates;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.parley.relay.spi.Mongo;
import org.parley.server.spi.StartedParts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.log.RunState;

/** The store for deployments. */
public final class MongoStore implements ChannelStore {
    static final String ENTRIES = "entries";
    static final String NOTICES = "notices";
    static final String TOMBSTONE = "tombstone";

    private static final Bson FORMAT_RECORD = eq("_id", "format");

    private final MongoClient client;
    private final MongoDatabase database;
    private final MongoCollection<Document> meta;
    private final MongoCollection<Document> entries;
    private final MongoCollection<Document> chunks;
    private final MongoCollection<Document> states;
    /** Marks what this instance inserts, so that its own feed can leave that out. */
    private final Binary self = binary(Bytes.random(8));

    private MongoStore(MongoClient client, String name) {
        this.client = client;
        this.database = client.getDatabase(name);
        this.meta = database.getCollection("meta");
        this.entries = database.getCollection(ENTRIES);
        this.chunks = database.getCollection("chunks");
        this.states = database.getCollection("states");
    }

    /** Opens a store, and gives it {@code generation} if it is new. */
    public static ChannelStore open(Mongo address, long generation) {
        return connect(address, store -> {
            unlessTaken(() -> store.meta.insertOne(
                    new Document("_id", "format").append("version", VERSION).append("generation", generation)));
            store.requireVersion();
            store.createIndexes();
        });
    }

    public static ChannelStore openReadOnly(Mongo address) {
        return connect(address, MongoStore::requireVersion);
    }

    private static ChannelStore connect(Mongo address, Consumer<MongoStore> prepare) {
        return StartedParts.assemble(parts -> {
            try {
                MongoStore store =
                        new MongoStore(parts.add(MongoClients.create(address.settings())), address.database());
                prepare.accept(store);
                return store;
            } catch (MongoSecurityException e) {
                throw new Refusal(
                        Refusal.Code.FORBIDDEN,
                        "MongoDB refuses this user and password. Check them, and the URI's authSource.",
                        e);
            } catch (MongoException e) {
                throw new Refusal(Refusal.Code.UNAVAILABLE, "Cannot use MongoDB: " + e.getMessage(), e);
            }
        });
    }

    private void requireVersion() {
        Document format = meta.find(FORMAT_RECORD).first();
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
        entries.createIndex(Indexes.ascending("sender", "size"));
        chunks.createIndex(Indexes.ascending("channel", "digest"), new IndexOptions().unique(true));
        chunks.createIndex(Indexes.ascending("payer", "charge"));
        database.getCollection(NOTICES)
                .createIndex(Indexes.ascending("at"), new IndexOptions().expireAfter(1L, TimeUnit.MINUTES));
    }

    @Override
    public long generation() {
        return first(meta.find(FORMAT_RECORD), "generation", Long.class).orElse(UNFINISHED);
    }

    @Override
    public void setGeneration(long generation) {
        attempt(() -> meta.updateOne(FORMAT_RECORD, Updates.set("generation", generation)));
    }

    @Override
    public void probe() {
        requireNotDropped();
        attempt(() -> meta.updateOne(FORMAT_RECORD, Updates.inc("probes", 1L)));
    }

    /** A write to a dropped database would make its collection anew, without the unique indexes that keep a log one log. */
    private void requireNotDropped() {
        if (first(meta.find(FORMAT_RECORD), "_id", String.class).isEmpty()) {
            throw new Refusal(
                    Refusal.Code.UNAVAILABLE,
                    "The relay's database is gone. Its operator must restore it, or restart the relay.");
        }
    }

    @Override
    public List<Boolean> insert(List<Entry> batch) {
        requireNotDropped();
        List<Boolean> inserted = new ArrayList<>(Collections.nCopies(batch.size(), true));
        return attempt(() -> {
            try {
                entries.insertMany(batch.stream().map(this::document).toList(), new InsertManyOptions().ordered(false));
            } catch (MongoBulkWriteException e) {
                if (e.getWriteConcernError() != null
                        || e.getWriteErrors().stream()
                                .anyMatch(error -> error.getCategory() != ErrorCategory.DUPLICATE_KEY)) {
                    throw e;
                }
                e.getWriteErrors().forEach(error -> inserted.set(error.getIndex(), false));
            }
            return inserted;
        });
    }

    private Document document(Entry entry) {
        EntryHeader header = entry.header();
        Bytes encoded = entry.toFields().encode();
        Document document = new Document("channel", binary(header.channel().bytes()))
                .append("sequence", entry.sequence())
                .append("sender", binary(header.sender().bytes()))
                .append("key", header.key())
                .append("relay", self)
                .append("size", encoded.length())
                .append("entry", binary(encoded));
        if (header.change().isPresent()) {
            // The sequence number once more, in a field that only changes have, for their own small index.
            document.append("change", entry.sequence())
                    .append(
                            "added",
                            Records.added(header).stream()
                                    .map(user -> binary(user.bytes()))
                                    .toList());
        }
        return document;
    }

    @Override
    public long head(ChannelId channel) {
        Document last = attempt(() -> Objects.requireNonNullElseGet(
                entries.find(in(channel))
                        .sort(descending("sequence"))
                        .projection(include("sequence", TOMBSTONE))
                        .first(),
                () -> new Document("sequence", 0L)));
        return headIn(last);
    }

    @Override
    public Map<ChannelId, Long> heads(List<ChannelId> channels) {
        // In this form MongoDB visits only the last entry of each channel.
        List<Bson> pipeline = List.of(
                Aggregates.match(Filters.in(
                        "channel",
                        channels.stream()
                                .map(channel -> binary(channel.bytes()))
                                .toList())),
                Aggregates.sort(descending("channel", "sequence")),
                Aggregates.group(
                        "$channel",
                        Accumulators.first("sequence", "$sequence"),
                        Accumulators.first(TOMBSTONE, "$" + TOMBSTONE)));
        return all(entries.aggregate(pipeline))
                .collect(toMap(last -> new ChannelId(bytes(last, "_id")), MongoStore::headIn));
    }

    private static long headIn(Document last) {
        return last.get(TOMBSTONE) != null ? EXPIRED : last.getLong("sequence");
    }

    @Override
    public Optional<Long> sequenceOf(ChannelId channel, UserId sender, String key) {
        Bson step = and(in(channel), eq("sender", binary(sender.bytes())), eq("key", key));
        return first(entries.find(step), "sequence", Long.class);
    }

    @Override
    public List<Entry> entries(ChannelId channel, long after, long upTo, long maxBytes) {
        return scan(
                range(channel, "sequence", after, upTo),
                "entry",
                all -> all.takeWhile(Records.budget(maxBytes)).map(Records::entry));
    }

    @Override
    public List<Entry> changes(ChannelId channel, long after, long upTo) {
        return scan(range(channel, "change", after, upTo).limit(PAGE), "entry", all -> all.map(Records::entry));
    }

    private FindIterable<Document> range(ChannelId channel, String field, long after, long upTo) {
        return entries.find(and(in(channel), gt(field, after), lte(field, upTo), exists("entry")))
                .sort(ascending(field));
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
    public void putChunk(ChannelId channel, Chunk chunk, Bytes content) {
        requireNotDropped();
        Document document = new Document("channel", binary(channel.bytes()))
                .append("digest", binary(chunk.digest()))
                .append("size", chunk.size())
                .append("payer", binary(chunk.payer().bytes()))
                .append("charge", Chunk.charge(chunk.size()))
                .append("time", chunk.time().toEpochMilli())
                .append("content", binary(content));
        attempt(() -> unlessTaken(() -> chunks.insertOne(document)));
    }

    @Override
    public Optional<Bytes> chunk(ChannelId channel, Bytes digest) {
        return first(findChunk(channel, digest), "content", Binary.class).map(Documents::bytes);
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
        requireNotDropped();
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
    public List<Chunk> chunks(ChannelId channel, Bytes after) {
        return all(chunks.find(and(in(channel), gt("digest", binary(after))))
                        .limit(PAGE)
                        .sort(ascending("digest"))
                        .projection(Projections.exclude("content")))
                .map(found -> new Chunk(
                        bytes(found, "digest"),
                        found.getInteger("size"),
                        new UserId(bytes(found, "payer")),
                        Instant.ofEpochMilli(found.getLong("time"))))
                .toList();
    }

    @Override
    public long bytesOf(UserId user) {
        return usage(payer -> eq(payer, binary(user.bytes()))).getOrDefault(user, 0L);
    }

    @Override
    public Map<UserId, Long> usage() {
        return usage(payer -> gt(payer, binary(Bytes.EMPTY)));
    }

    private Map<UserId, Long> usage(Function<String, Bson> payers) {
        return Stream.concat(sums(entries, payers, "sender", "size"), sums(chunks, payers, "payer", "charge"))
                .collect(toMap(
                        sum -> new UserId(bytes(sum, "_id")),
                        sum -> sum.get("sum", Number.class).longValue(),
                        Long::sum));
    }

    private static Stream<Document> sums(
            MongoCollection<Document> collection, Function<String, Bson> payers, String payer, String size) {
        return all(collection.aggregate(List.of(
                Aggregates.match(payers.apply(payer)),
                Aggregates.group("$" + payer, Accumulators.sum("sum", "$" + size)))));
    }

    @Override
    public Optional<ChannelId> channelAfter(Optional<ChannelId> after) {
        Function<MongoCollection<Document>, Optional<ChannelId>> next = collection -> first(
                        collection
                                .find(gt("channel", binary(Records.lowerBound(after))))
                                .sort(ascending("channel")),
                        "channel",
                        Binary.class)
                .map(id -> new ChannelId(bytes(id)));
        return Records.least(next.apply(entries), next.apply(chunks));
    }

    @Override
    public boolean bury(ChannelId channel, long head) {
        requireNotDropped();
        Document tombstone = new Document("channel", binary(channel.bytes()))
                .append("sequence", head + 1)
                .append(TOMBSTONE, true);
        return attempt(() -> unlessTaken(() -> entries.insertOne(tombstone)));
    }

    @Override
    public void dropChunks(ChannelId channel) {
        attempt(() -> chunks.deleteMany(in(channel)));
    }

    /** The first entry goes last, so that it shows whether a purge was cut short. */
    @Override
    public void purge(ChannelId channel) {
        dropChunks(channel);
        attempt(() -> states.deleteOne(eq("_id", binary(channel.bytes()))));
        attempt(() -> entries.deleteMany(and(in(channel), gt("sequence", 1L), exists("entry"))));
        attempt(() -> entries.deleteOne(and(in(channel), eq("sequence", 1L), exists("entry"))));
    }

    /** A standalone mongod has no change streams. */
    @Override
    public Optional<Feed> follow(Feed.Listener listener) {
        return attempt(() -> {
            Document hello = database.runCommand(new Document("hello", 1));
            return hello.containsKey("setName") || "isdbgrid".equals(hello.getString("msg"))
                    ? Optional.of(new MongoFeed(database, self, listener))
                    : Optional.empty();
        });
    }

    @Override
    public void close() {
        client.close();
    }
}
