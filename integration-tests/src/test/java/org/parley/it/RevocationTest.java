package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.parley.client.Client;
import org.parley.keyserver.spi.KeyserverAdmin;
import org.parley.relay.spi.Relay;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.PrivateFiles;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.Revocations;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.Tls;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.TlsConnection;

/** Revoking a relay, and what a keyserver that was restored from a backup takes back. */
class RevocationTest extends InWorld {
    private Path data() {
        return world.folder.resolve("servers");
    }

    private Cli admin(Object... arguments) {
        return Cli.run(
                Map.of(),
                Stream.of(new Object[] {"admin"}, arguments, new Object[] {"--data", data()})
                        .flatMap(Stream::of)
                        .toArray());
    }

    private List<JsonObject> relays() {
        return admin("relays", "--json").json().getAsJsonArray("relays").asList().stream()
                .map(relay -> relay.getAsJsonObject())
                .toList();
    }

    private String revokeTheRelay() {
        String id = relays().get(0).get("id").getAsString();
        admin("revoke-relay", id).ok();
        return id;
    }

    private void restoreKeyserverAfter(Runnable lost) throws IOException {
        Path backup = world.folder.resolve("backup.zip");
        admin("backup", backup).ok();
        lost.run();
        world.restartServers();
        world.servers.close();
        PrivateFiles.deleteTree(data().resolve("keyserver"));
        admin("restore", "--only", "keyserver", backup).ok();
        world.restartServers();
    }

    private <R> R askKeyserver(Request<R> request) {
        Link link = world.servers.link();
        EventLoopGroup loop = new NioEventLoopGroup(1);
        Tls tls = Tls.client(link.authority(), Role.KEYSERVER, Optional.empty(), world.clock);
        try (TlsConnection connection = TlsConnection.open(loop, link.keyserver(), tls, Role.KEYSERVER, push -> {})) {
            return connection.call(request);
        } finally {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }

    @Test
    void aRestoredKeyserverTakesNewerRevocationsBackFromTheRelay() throws IOException {
        Client ada = world.register("ada");
        world.register("ben");
        Client cy = world.register("cy");
        restoreKeyserverAfter(() -> {
            admin("revoke", World.email("ben")).ok();
            cy.deleteAccount();
            world.register("cy");
            revokeTheRelay();
        });

        assertThat(admin("list").ok().out()).contains("ben@example.org  revoked");
        assertThatThrownBy(() -> ada.friends().add(World.email("ben"))).hasMessageContaining("ben@example.org");
        assertThatThrownBy(() -> world.register("ben")).hasMessageContaining("revoked");
        assertThatThrownBy(() -> Client.register(
                        world.settings("other"), world.servers.link().text(), "Ben", World.email("ben")))
                .hasMessageContaining("operator");
        assertThat(relays().get(0).get("revoked").getAsBoolean()).isTrue();
        world.open("cy").friends().add(World.email("ada"));
        assertThat(admin("list", "--json").json().get("held")).isEqualTo(Cli.parse("['ben@example.org']"));
    }

    @Test
    void aListOfSeveralPagesComesBackAlsoFromARelayWhoseFileOnceLackedTheSignatures() throws IOException {
        int count = 2 * Revocations.PAGE + 1;
        Path file = data().resolve("relay/revocations");
        restoreKeyserverAfter(() -> {
            try (KeyserverAdmin keyserver = KeyserverAdmin.open(data().resolve("keyserver"), world.clock)) {
                Stream.generate(() -> new UserId(Bytes.random(UserId.LENGTH)))
                        .limit(count)
                        .forEach(keyserver::revoke);
            }
            world.restartServers();
            world.servers.close();
            Fields kept = PrivateFiles.read(file, "list", 1, fields -> fields).orElseThrow();
            PrivateFiles.write(
                    file, Fields.version(1).put("upTo", kept.number("upTo")).put("users", kept.bytes("users")));
        });

        assertThat(askKeyserver(new KeyserverRequest.CountRevocations())).isEqualTo(count);
    }

    @Test
    void aPageOfAnotherAuthorityRevokesNobody() {
        Revocations foreign = Authority.create(world.clock.instant())
                .revocations(0, 1, List.of(new UserId(Bytes.random(UserId.LENGTH))));

        assertThatThrownBy(() -> askKeyserver(new KeyserverRequest.ReturnRevocations(foreign)))
                .hasMessageContaining("not what the CA has signed");
        assertThat(askKeyserver(new KeyserverRequest.CountRevocations())).isZero();
    }

    @Test
    void aClientRefusesARevokedRelayThatGoesOnServingEvenOnceTheKeyserverIsAway() throws IOException {
        world.register("ada").sync();
        // A copy that cannot find the keyserver, and so never hears that it is revoked.
        Path copy = PrivateFiles.createFolder(world.folder.resolve("copy"));
        Files.copy(data().resolve("relay/identity"), copy.resolve("identity"));
        Relay.Settings own = world.servers.relaySettings();
        Optional<Link> astray = own.enrolment()
                .map(link -> link.at(world.servers.link().relays().get(0)));
        world.servers.stopRelay();
        world.track(Relay.start(
                new Relay.Settings(StoreLocation.in(copy), own.bind(), astray, own.retention(), own.site())));
        world.open("ada").refresh();

        revokeTheRelay();
        world.clock.advance(Duration.ofMinutes(15));

        assertThatThrownBy(world.open("ada")::refresh)
                .hasMessageContaining("not to be trusted")
                .hasMessageContaining("revoked");
        world.servers.stopKeyserver();
        world.clock.advance(Duration.ofHours(1));
        assertThatThrownBy(world.open("ada")::refresh).hasMessageContaining("not to be trusted");
    }

    @Test
    void aRevokedRelayStopsServingAndGetsANewKeyOnlyWithTheNewLink() {
        Client ada = world.register("ada");
        ada.sync();
        assertThat(admin("revoke-relay", "0".repeat(32)).refused()).contains("--unlisted");

        String id = revokeTheRelay();

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThatThrownBy(ada::refresh).hasMessageContaining("revoked this relay"));
        world.servers.stopRelay();
        assertThatThrownBy(world.servers::startRelay).hasMessageContaining("new enrolment link");
        world.clock.advance(Duration.ofDays(100));
        assertThatThrownBy(world.servers::startRelay).hasMessageContaining("new enrolment link");
        world.restartServers();
        world.open("ada").sync();
        assertThat(relays()).map(relay -> relay.get("revoked").getAsBoolean()).containsExactly(true, false);
        assertThat(relays().get(0).get("id").getAsString()).isEqualTo(id);
    }
}
