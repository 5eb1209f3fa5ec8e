package org.parley.relay.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.parley.relay.internal.Installation.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.parley.relay.spi.Mongo;
import org.parley.relay.spi.Relay;
import org.parley.relay.spi.Retention;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.rpc.RelayRequest;

class StartTest extends RelayFixture {
    @TempDir
    Path empty;

    private void startIn(Path folder) {
        Relay.start(new Relay.Settings(
                        StoreLocation.in(folder),
                        Installation.ANY_PORT,
                        Optional.empty(),
                        Retention.DEFAULT,
                        site.site))
                .close();
    }

    @Test
    void aRelayStartsWithoutItsLinkAndWithTheKeyserverDown() {
        site.keyserver.close();
        site.clock.advance(Duration.ofDays(80));
        site.restart(Optional.empty());
        assertThat(site.connect(ada).call(new RelayRequest.Read(channel, 0)).head())
                .isEqualTo(1);
    }

    @Test
    void aCertificateIsRenewedWhenDueAndKept() throws IOException {
        byte[] before = Files.readAllBytes(data.resolve("identity"));
        site.clock.advance(Duration.ofDays(70));
        site.restart(Optional.empty());
        await().until(() -> !Arrays.equals(before, Files.readAllBytes(data.resolve("identity"))));
        site.keyserver.close();
        site.clock.advance(Duration.ofDays(70));
        site.restart(Optional.empty());
        assertThat(site.connect(ada).call(new RelayRequest.Read(channel, 0)).head())
                .isEqualTo(1);
        assertThat(site.certified).hasValue(2);
    }

    @Test
    void aLapsedCertificateIsRenewedBeforeListeningOrTheStartFails() {
        site.clock.advance(Duration.ofDays(100));
        site.restart(Optional.empty());
        assertThat(site.connect(ada).call(new RelayRequest.Read(channel, 0)).head())
                .isEqualTo(1);
        site.keyserver.close();
        site.clock.advance(Duration.ofDays(100));
        assertRefused(() -> site.restart(Optional.empty()), Refusal.Code.UNAVAILABLE, "has lapsed");
    }

    @Test
    void aStartThatFailsSaysWhyAndLeavesTheFolderFree() {
        assertRefused(() -> startIn(data), Refusal.Code.UNAVAILABLE, "Another server");
        assertRefused(() -> startIn(empty), Refusal.Code.NOT_FOUND, "enrolment link");
        assertRefused(() -> new Mongo("mongodb://db.example.org/parley").checked(), Refusal.Code.MALFORMED, "tls=true");
        assertThatThrownBy(() -> new Mongo("mongo://ada:hunter2@").checked())
                .hasMessageContaining("not a MongoDB URI")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
        Link foreign = new Link(site.link.keyserver(), List.of(), Bytes.random(32), Bytes.EMPTY, Optional.empty());
        assertRefused(() -> site.restart(Optional.of(foreign)), Refusal.Code.UNTRUSTED, "another installation");
        site.restart(Optional.of(site.link));
        assertThat(site.certified).hasValue(1);
    }
}
