package org.parley.relay.internal;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.io.TempDir;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.relay.internal.store.SqliteStore;

class SqliteStoreTest extends StoreContract {
    @TempDir
    Path folder;

    @Override
    ChannelStore open() {
        return SqliteStore.open(folder.resolve("relay.db"), 1);
    }

    @Override
    ChannelStore openReadOnly() {
        return SqliteStore.openReadOnly(folder.resolve("relay.db"));
    }

    @Override
    void setVersion(int version) throws SQLException {
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("relay.db"));
                Statement statement = database.createStatement()) {
            statement.execute("PRAGMA user_version = " + version);
        }
    }
}
