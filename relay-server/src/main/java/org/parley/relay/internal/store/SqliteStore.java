package org.parley.relay.internal.store;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.parley.server.internal.Sqlite;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.ChannelId;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.log.Entry;
import org.parley.wire.internal.log.Header;
import org.parley.wire.internal.log.RunState;

/** The store for one machine: a single file that needs no set-up. */
public final class SqliteStore implements Store {
    private static final Sqlite.Format SCHEMA = new Sqlite.Format(
            FORMAT,
            VERSION,
            List.of(
                    // "added" is null unless the entry changes the membership, and then a JSON array of user ids.
                    """
            CREATE TABLE entries (
                channel BLOB NOT NULL, sequence INTEGER NOT NULL, sender BLOB NOT NULL, key TEXT NOT NULL,
                added TEXT, entry BLOB NOT NULL,
                PRIMARY KEY (channel, sequence), UNIQUE (channel, sender, key))""",
                    "CREATE INDEX changes ON entries (channel, sequence) WHERE added IS NOT NULL",
                    // SQLite cannot index the elements of an array, so a trigger keeps that index.
                    "CREATE TABLE arrivals (user BLOB, channel BLOB, PRIMARY KEY (user, channel)) WITHOUT ROWID",
                    """
            CREATE TRIGGER arrive AFTER INSERT ON entries WHEN NEW.added IS NOT NULL BEGIN
                INSERT OR IGNORE INTO arrivals SELECT unhex(value), NEW.channel FROM json_each(NEW.added);
            END""",
                    """
            CREATE TABLE chunks (
                channel BLOB NOT NULL, digest BLOB NOT NULL, content BLOB NOT NULL, PRIMARY KEY (channel, digest))""",
                    "CREATE TABLE states (channel BLOB PRIMARY KEY, rank INTEGER NOT NULL, state BLOB NOT NULL)"));

    static final String HEAD = "SELECT max(sequence) FROM entries WHERE channel = ?";
    static final String SEQUENCE = "SELECT sequence FROM entries WHERE channel = ? AND sender = ? AND key = ?";
    static final String ENTRIES =
            "SELECT entry FROM entries WHERE channel = ? AND sequence > ? AND sequence <= ? ORDER BY sequence";
    static final String CHANGES = """
            SELECT entry FROM entries INDEXED BY changes
            WHERE channel = ? AND sequence > ? AND sequence <= ? AND added IS NOT NULL ORDER BY sequence""";
    static final String ARRIVALS =
            "SELECT channel FROM arrivals WHERE user = ? AND channel > ? ORDER BY channel LIMIT ?";
    static final String CHUNK = "SELECT content FROM chunks WHERE channel = ? AND digest = ?";
    static final String CHUNK_SIZE = "SELECT length(content) FROM chunks WHERE channel = ? AND digest = ?";
    static final String STATE = "SELECT state FROM states WHERE channel = ?";

    private final Sqlite database;

    private SqliteStore(Sqlite database) {
        this.database = database;
    }

    public static Store open(Path file) {
        return new SqliteStore(Sqlite.open(file, SCHEMA));
    }

    public static Store openReadOnly(Path file) {
        return new SqliteStore(Sqlite.openReadOnly(file, SCHEMA));
    }

    @Override
    public boolean insert(Entry entry) {
        Header header = entry.header();
        String added =
                Records.added(header).stream().map(user -> "\"" + user + "\"").collect(joining(",", "[", "]"));
        int inserted = database.update(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                header.channel().bytes(),
                entry.sequence(),
                header.sender().bytes(),
                header.key(),
                header.change().isPresent() ? added : null,
                entry.toFields().encode());
        return inserted > 0;
    }

    @Override
    public long head(ChannelId channel) {
        return database.first(HEAD, row -> row.getLong(1), channel.bytes()).orElse(0L);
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
        return database.all(CHANGES, row -> Records.entry(Sqlite.blob(row)), channel.bytes(), after, upTo);
    }

    @Override
    public List<ChannelId> channelsOf(UserId user, Optional<ChannelId> after, int limit) {
        return database.all(
                ARRIVALS, row -> new ChannelId(Sqlite.blob(row)), user.bytes(), Records.lowerBound(after), limit);
    }

    @Override
    public void putChunk(ChannelId channel, Bytes content) {
        database.update(
                "INSERT INTO chunks VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                channel.bytes(),
                content.sha256(),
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
    public Set<ChannelId> channels() {
        return new HashSet<>(database.all(
                "SELECT channel FROM entries UNION SELECT channel FROM chunks",
                row -> new ChannelId(Sqlite.blob(row))));
    }

    @Override
    public List<Bytes> chunks(ChannelId channel) {
        return database.all(
                "SELECT content FROM chunks WHERE channel = ? ORDER BY digest", Sqlite::blob, channel.bytes());
    }

    @Override
    public void close() {
        database.close();
    }
}
