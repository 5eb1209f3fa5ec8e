package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.parley.relay.spi.RelayAdmin;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.spi.log.Entry;

/** Reads and rewrites the relay's store behind its back, as a dishonest operator could. */
final class RelayStore {
    private RelayStore() {}

    static List<Entry> entries(World world, String channel) {
        return entries(world.servers.relaySettings().place().data(), channel);
    }

    static List<Entry> entries(Path data, String channel) {
        return RelayAdmin.inspect(StoreLocation.in(data)).stream()
                .filter(stored -> stored.id().toString().equals(channel))
                .flatMap(stored -> stored.entries().stream())
                .toList();
    }

    /** Puts {@code entry}'s content at {@code sequence}. */
    static void replace(World world, long sequence, Entry entry) {
        Entry moved = new Entry(sequence, entry.time(), entry.signed(), entry.attachments());
        execute(
                world,
                "UPDATE entries SET entry = ? WHERE channel = ? AND sequence = ?",
                moved.toFields().encode().toArray(),
                entry.header().channel().bytes().toArray(),
                sequence);
    }

    /** Meanwhile the relay takes in each new entry and its body, and then stores none. */
    static void whileSwallowingEntries(World world, Runnable action) {
        update(world, "CREATE TRIGGER swallow BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'swallowed'); END");
        try {
            action.run();
        } finally {
            update(world, "DROP TRIGGER swallow");
        }
    }

    static void execute(World world, String sql, Object... values) {
        assertThat(update(world, sql, values)).isPositive();
    }

    private static int update(World world, String sql, Object... values) {
        try (java.sql.Connection store = DriverManager.getConnection("jdbc:sqlite:"
                        + world.servers.relaySettings().place().data().resolve("relay.db"));
                PreparedStatement statement = store.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return statement.executeUpdate();
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
