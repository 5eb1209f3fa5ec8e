package org.parley.relay.internal.store;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.parley.server.spi.Sqlite;
import org.parley.server.spi.StartedParts;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.log.RunState;

/** The store for one machine: a single file that needs no set-up. */
public final class SqliteStore implements ChannelStore {
    private static final Sqlite.Format SCHEMA = new Sqlite.Format(
            FORMAT,
            VERSION,
            List.of(
                    "CREATE TABLE meta (name TEXT PRIMARY KEY, value INTEGER NOT NULL)",
                    // A row without "entry" is a tombstone.
                    // "added" is null unless the entry changes the membership, and then a JSON array of user ids.
                    """
            CREATE TABLE entries (
                channel BLOB NOT NULL, sequence INTEGER NOT NULL, sender BLOB NOT NULL, key TEXT NOT NULL,
                added TEXT, size INTEGER NOT NULL, entry BLOB,
                PRIMARY KEY (channel, sequence), UNIQUE (channel, sender, key))""",
                    "CREATE INDEX changes ON entries (channel, sequence) WHERE added IS NOT NULL",
                    "CREATE INDEX entries_by_payer ON entries (sender, size)",
                    // SQLite cannot index the elements of an array, so a trigger keeps that index.
                    "CREATE TABLE arrivals (user BLOB, channel BLOB, PRIMARY KEY (user, channel)) WITHOUT ROWID",
                    """
            CREATE TRIGGER arrive AFTER INSERT ON entries WHEN NEW.added IS NOT NULL BEGIN
                INSERT OR IGNORE INTO arrivals SELECT unhex(value), NEW.channel FROM json_each(NEW.added);
            END""",
                    """
                    CREATE TRIGGER depart AFTER DELETE ON entries WHEN OLD.added IS NOT NULL BEGIN
                      DELETE FROM arrivals WHERE channel = OLD.channel AND user IN (SELECT unhex(value) FROM json_each(OLD.added));
                    END""",
                    """
            CREATE TABLE chunks (
                channel BLOB NOT NULL, digest BLOB NOT NULL, payer BLOB NOT NULL, size INTEGER NOT NULL, time INTEGER NOT NULL,
                      content BLOB NOT NULL, PRIMARY KEY (channel, digest))""",
                    "CREATE INDEX chunks_by_payer ON chunks (payer, size)",
                    "CREATE TABLE states (channel BLOB PRIMARY KEY, rank INTEGER NOT NULL, state BLOB NOT NULL)"));

    static final String HEAD =
            "SELECT sequence, entry IS NULL FROM entries WHERE channel = ? ORDER BY sequence DESC LIMIT 1";
    static final String SEQUENCE = "SELECT sequence FROM entries WHERE channel = ? AND sender = ? AND key = ?";
    static final String ENTRIES =
            "SELECT entry FROM entries WHERE channel = ? AND sequence > ? AND sequence <= ? AND entry IS NOT NULL ORDER BY sequence";
    static final String CHANGES = """
            SELECT entry FROM entries INDEXED BY changes
            WHERE channel = ? AND sequence > ? AND sequence <= ? AND added IS NOT NULL ORDER BY sequence LIMIT ?""";
    static final String ARRIVALS =
            "SELECT channel FROM arrivals WHERE user = ? AND channel > ? ORDER BY channel LIMIT ?";
    static final String CHUNK = "SELECT content FROM chunks WHERE channel = ? AND digest = ?";
    static final String CHUNK_SIZE = "SELECT length(content) FROM chunks WHERE channel = ? AND digest = ?";
    static final String STATE = "SELECT state FROM states WHERE channel = ?";

    static final String ENTRY_BYTES = "SELECT total(size) FROM entries WHERE sender = ?";
    static final String CHUNK_BYTES = "SELECT total(size) FROM chunks WHERE payer = ?";

    private final Sqlite database;

    private SqliteStore(Sqlite database) {
        this.database = database;
    }

    /** Opens a store, and gives it {@code generation} if it is new. */
    public static ChannelStore open(Path file, long generation) {
        return StartedParts.assemble(parts -> {
            Sqlite database = parts.add(Sqlite.open(file, SCHEMA));
            database.update("INSERT INTO meta VALUES ('generation', ?) ON CONFLICT DO NOTHING", generation);
            return new SqliteStore(database);
        });
    }

    public static ChannelStore openReadOnly(Path file) {
        return new SqliteStore(Sqlite.openReadOnly(file, SCHEMA));
    }

    @Override
    public long generation() {
        return database.first("SELECT value FROM meta WHERE name = 'generation'", row -> row.getLong(1))
                .orElse(UNFINISHED);
    }

    @Override
    public void setGeneration(long generation) {
        database.update("REPLACE INTO meta VALUES ('generation', ?)", generation);
    }

    @Override
    public void probe() {
        database.update("INSERT INTO meta VALUES ('probes', 1) ON CONFLICT DO UPDATE SET value = value + 1");
    }

    @Override
    public List<Boolean> insert(List<Entry> entries) {
        List<Boolean> inserted = new ArrayList<>();
        database.transaction(() -> entries.forEach(entry -> inserted.add(insertOne(entry))));
        return inserted;
    }

    private boolean insertOne(Entry entry) {
        EntryHeader header = entry.header();
        Bytes encoded = entry.toFields().encode();
        String added =
                Records.added(header).stream().map(user -> "\"" + user + "\"").collect(joining(",", "[", "]"));
        int inserted = database.update(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                header.channel().bytes(),
                entry.sequence(),
                header.sender().bytes(),
                header.key(),
                header.change().isPresent() ? added : null,
                encoded.length(),
                encoded);
        return inserted > 0;
    }

    @Override
    public long head(ChannelId channel) {
        return database.first(HEAD, row -> row.getBoolean(2) ? EXPIRED : row.getLong(1), channel.bytes())
                .orElse(0L);
    }

    @Override
    public Map<ChannelId, Long> heads(List<ChannelId> channels) {
        Map<ChannelId, Long> heads = new HashMap<>();
        channels.forEach(channel -> heads.put(channel, head(channel)));
        heads.values().removeIf(head -> head == 0);
        return heads;
    }

    @Override
    public Optional<Long> sequenceOf(ChannelId channel, UserId sender, String key) {
        return database.first(SEQUENCE, row -> row.getLong(1), channel.bytes(), sender.bytes(), key);
    }

    @Override
    public List<Entry> entries(ChannelId channel, long after, long upTo, long maxBytes) {
        return database
                .takeWhile(ENTRIES, Sqlite::blob, Records.budget(maxBytes), channel.bytes(), after, upTo)
                .stream()
                .map(Records::entry)
                .toList();
    }

    @Override
    public List<Entry> changes(ChannelId channel, long after, long upTo) {
        return database.all(CHANGES, row -> Records.entry(Sqlite.blob(row)), channel.bytes(), after, upTo, PAGE);
    }

    @Override
    public List<ChannelId> channelsOf(UserId user, Optional<ChannelId> after, int limit) {
        return database.all(
                ARRIVALS, row -> new ChannelId(Sqlite.blob(row)), user.bytes(), Records.lowerBound(after), limit);
    }

    @Override
    public void putChunk(ChannelId channel, Chunk chunk, Bytes content) {
        database.update(
                "INSERT INTO chunks VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                channel.bytes(),
                chunk.digest(),
                chunk.payer().bytes(),
                Chunk.charge(chunk.size()),
                chunk.time().toEpochMilli(),
                content);
    }

    @Override
    public Optional<Bytes> chunk(ChannelId channel, Bytes digest) {
        return database.first(CHUNK, Sqlite::blob, channel.bytes(), digest);
    }

    @Override
    public Optional<Integer> chunkSize(ChannelId channel, Bytes digest) {
        return database.first(CHUNK_SIZE, row -> row.getInt(1), channel.bytes(), digest);
    }

    @Override
    public void setState(ChannelId channel, RunState state) {
        database.update(
                """
                INSERT INTO states VALUES (?, ?, ?)
                ON CONFLICT DO UPDATE SET rank = excluded.rank, state = excluded.state WHERE rank <= excluded.rank""", channel.bytes(), Records.rank(state), state.toFields().encode());
    }

    @Override
    public Optional<RunState> state(ChannelId channel) {
        return database.first(STATE, Sqlite::blob, channel.bytes()).map(Records::state);
    }

    @Override
    public List<Chunk> chunks(ChannelId channel, Bytes after) {
        return database.all(
                "SELECT digest, length(content), payer, time FROM chunks WHERE channel = ? AND digest > ? ORDER BY digest LIMIT ?",
                row -> new Chunk(
                        Sqlite.blob(row),
                        row.getInt(2),
                        new UserId(Bytes.of(row.getBytes(3))),
                        Instant.ofEpochMilli(row.getLong(4))),
                channel.bytes(),
                after,
                PAGE);
    }

    @Override
    public long bytesOf(UserId user) {
        return Stream.of(ENTRY_BYTES, CHUNK_BYTES)
                .mapToLong(sum ->
                        database.first(sum, row -> row.getLong(1), user.bytes()).orElse(0L))
                .sum();
    }

    @Override
    public Map<UserId, Long> usage() {
        return Stream.of(
                        "SELECT sender, total(size) FROM entries WHERE size > 0 GROUP BY sender",
                        "SELECT payer, total(size) FROM chunks GROUP BY payer")
                .flatMap(sums ->
                        database.all(sums, row -> Map.entry(new UserId(Sqlite.blob(row)), row.getLong(2))).stream())
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum));
    }

    @Override
    public Optional<ChannelId> channelAfter(Optional<ChannelId> after) {
        Function<String, Optional<ChannelId>> next = table -> database.first(
                "SELECT channel FROM " + table + " WHERE channel > ? ORDER BY channel LIMIT 1",
                row -> new ChannelId(Sqlite.blob(row)),
                Records.lowerBound(after));
        return Records.least(next.apply("entries"), next.apply("chunks"));
    }

    @Override
    public boolean bury(ChannelId channel, long head) {
        return database.update(
                        "INSERT INTO entries VALUES (?, ?, x'', '', NULL, 0, NULL) ON CONFLICT DO NOTHING",
                        channel.bytes(),
                        head + 1)
                > 0;
    }

    @Override
    public void dropChunks(ChannelId channel) {
        database.update("DELETE FROM chunks WHERE channel = ?", channel.bytes());
    }

    @Override
    public void purge(ChannelId channel) {
        database.transaction(() -> {
            dropChunks(channel);
            database.update("DELETE FROM states WHERE channel = ?", channel.bytes());
            database.update("DELETE FROM entries WHERE channel = ? AND entry IS NOT NULL", channel.bytes());
        });
    }

    @Override
    public void close() {
        database.close();
    }
}
