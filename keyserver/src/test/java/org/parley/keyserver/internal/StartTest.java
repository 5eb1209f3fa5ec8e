package org.parley.keyserver.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.keyserver.spi.Keyserver;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Link;

class StartTest extends KeyserverFixture {
    @Test
    void anUnknownStoreVersionIsRefusedByName() throws SQLException {
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + data.resolve("keyserver.db"));
                Statement statement = database.createStatement()) {
            statement.execute("PRAGMA user_version = 7");
        }
        assertRefused(this::restart, Refusal.Code.UNKNOWN_VERSION, "Unknown keyserver store version 7");
    }

    @Test
    void aLostAuthorityIsNeverReplacedSilently() throws IOException {
        Files.delete(data.resolve("authority"));
        assertRefused(this::restart, Refusal.Code.NOT_FOUND, "Restore it from a backup");
    }

    @ParameterizedTest
    @CsvSource({"parley.example.org,parley.example.org", "[2001:db8::1],2001:db8::1", "2001:db8::1,2001:db8::1"})
    void linksNameThePublicHost(String given, String host) {
        restart(
                new Keyserver.Settings(
                        data,
                        settings(0, false).bind(),
                        Optional.of(given),
                        OptionalInt.empty(),
                        0,
                        false,
                        Optional.empty(),
                        admission,
                        site),
                List.of());
        assertThat(Link.parse(keyserver.announce(RELAYS).text()).keyserver())
                .isEqualTo(new Address(host, keyserver.port()));
    }
}
