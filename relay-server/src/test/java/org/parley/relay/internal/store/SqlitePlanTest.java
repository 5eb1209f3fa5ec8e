package org.parley.relay.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.parley.server.spi.Sqlite;

class SqlitePlanTest {
    @Test
    void everyQueryThatServesAClientSearchesAnIndex(@TempDir Path folder) {
        Path file = folder.resolve("relay.db");
        SqliteStore.open(file, 1).close();
        try (Sqlite database =
                Sqlite.openReadOnly(file, new Sqlite.Format(ChannelStore.FORMAT, ChannelStore.VERSION, List.of()))) {
            for (String query : List.of(
                    SqliteStore.HEAD,
                    SqliteStore.SEQUENCE,
                    SqliteStore.ENTRIES,
                    SqliteStore.CHANGES,
                    SqliteStore.ARRIVALS,
                    SqliteStore.CHUNK,
                    SqliteStore.CHUNK_SIZE,
                    SqliteStore.ENTRY_BYTES,
                    SqliteStore.CHUNK_BYTES,
                    SqliteStore.STATE)) {
                assertThat(database.all("EXPLAIN QUERY PLAN " + query, row -> row.getString("detail")))
                        .singleElement()
                        .asString()
                        .startsWith("SEARCH")
                        .contains("=?");
            }
        }
    }
}
