package org.parley.server.spi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.PrivateFiles;
import org.sqlite.SQLiteConfig;

/**
 * A SQLite database whose writes are on disk when they return. Reads have a connection of their own, so they never wait
 * for the disk behind a write. Parameters are numbers, strings, {@link Bytes} or null.
 */
public final class Sqlite implements AutoCloseable {
    private static final int BUSY_MILLIS = 10_000;

    private final Connection writer;
    private final Connection reader;

    /** A store's name in errors, its version, and the statements that create it. */
    public record Format(String name, int version, List<String> schema) {}

    /** Reads a query's current row. */
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private Sqlite(Connection writer, Connection reader) {
        this.writer = writer;
        this.reader = reader;
    }

    /** Opens a database, creating it if need be. */
    public static Sqlite open(Path file, Format format) {
        try {
            if (!Files.exists(file)) {
                // SQLite gives its journal the permissions of this file.
                PrivateFiles.open(file).close();
            }
        } catch (IOException e) {
            throw PrivateFiles.failure("create", file, e);
        }
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        // A burst of writes would otherwise leave its journal at that size for good.
        config.setJournalSizeLimit(64 << 20);
        return connect(
                file,
                config,
                database -> database.transaction(() -> {
                    if (database.first("SELECT 1 FROM sqlite_schema", row -> true)
                            .isEmpty()) {
                        format.schema().forEach(database::update);
                        database.update("PRAGMA user_version = " + format.version());
                    }
                    database.requireVersion(format);
                }));
    }

    /** Opens a database that a server may be using, and changes nothing in it. */
    public static Sqlite openReadOnly(Path file, Format format) {
        if (!Files.exists(file)) {
            throw new Refusal(Refusal.Code.NOT_FOUND, "There is no " + format.name() + " at " + file + ".");
        }
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        return connect(file, config, database -> database.requireVersion(format));
    }

    private static Sqlite connect(Path file, SQLiteConfig config, Consumer<Sqlite> prepare) {
        config.setBusyTimeout(BUSY_MILLIS);
        // As a URI, so that a question mark in a folder's name is not taken for options.
        String url = "jdbc:sqlite:" + file.toUri();
        return StartedParts.assemble(parts -> {
            try {
                Sqlite database =
                        new Sqlite(parts.add(config.createConnection(url)), parts.add(config.createConnection(url)));
                prepare.accept(database);
                return database;
            } catch (SQLException e) {
                throw new Refusal(Refusal.Code.UNAVAILABLE, "Cannot open " + file + ": " + e.getMessage(), e);
            }
        });
    }

    private void requireVersion(Format format) {
        long found = first("PRAGMA user_version", row -> row.getLong(1)).orElseThrow();
        Refusal.requireVersion(format.name(), found, format.version());
    }

    /** Runs one statement, and says how many rows it changed. */
    public int update(String sql, @Nullable Object... parameters) {
        synchronized (writer) {
            try (PreparedStatement statement = writer.prepareStatement(sql)) {
                return bind(statement, parameters).executeUpdate();
            } catch (SQLException e) {
                throw Faults.storeFailure(e);
            }
        }
    }

    /** Commits all that {@code work} does on this thread, or nothing if it throws. An inner one is part of the outer. */
    public void transaction(Runnable work) {
        if (Thread.holdsLock(writer)) {
            work.run();
            return;
        }
        synchronized (writer) {
            update("BEGIN IMMEDIATE");
            try {
                work.run();
                update("COMMIT");
            } catch (RuntimeException | Error e) {
                try (PreparedStatement rollback = writer.prepareStatement("ROLLBACK")) {
                    rollback.execute();
                } catch (SQLException rolledBackAlready) {
                    e.addSuppressed(rolledBackAlready);
                }
                throw e;
            }
        }
    }

    public <T> Optional<T> first(String sql, Row<T> row, Object... parameters) {
        return all(sql, row, parameters).stream().findFirst();
    }

    public <T> List<T> all(String sql, Row<T> row, Object... parameters) {
        return takeWhile(sql, row, value -> true, parameters);
    }

    /** The rows before the first that is not {@code wanted}. Later ones are not fetched. */
    public <T> List<T> takeWhile(String sql, Row<T> row, Predicate<T> wanted, Object... parameters) {
        Connection connection = Thread.holdsLock(writer) ? writer : reader;
        synchronized (connection) {
            try (PreparedStatement statement = connection.prepareStatement(sql);
                    ResultSet rows = bind(statement, parameters).executeQuery()) {
                List<T> found = new ArrayList<>();
                while (rows.next()) {
                    T value = row.read(rows);
                    if (!wanted.test(value)) {
                        break;
                    }
                    found.add(value);
                }
                return found;
            } catch (SQLException e) {
                throw Faults.storeFailure(e);
            }
        }
    }

    /** Writes the database, as of one moment, to a new file. */
    public void copyTo(Path file) {
        try {
            // SQLite would make the file readable by all.
            PrivateFiles.open(file).close();
        } catch (IOException e) {
            throw PrivateFiles.failure("create", file, e);
        }
        update("VACUUM INTO ?", file.toString());
    }

    /** Reads a row that is one blob. */
    public static Bytes blob(ResultSet row) throws SQLException {
        return Bytes.of(row.getBytes(1));
    }

    private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] parameters)
            throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i] instanceof Bytes bytes ? bytes.toArray() : parameters[i]);
        }
        return statement;
    }

    @Override
    public void close() {
        synchronized (writer) {
            synchronized (reader) {
                try (writer) {
                    reader.close();
                } catch (SQLException e) {
                    throw Faults.storeFailure(e);
                }
            }
        }
    }
}
