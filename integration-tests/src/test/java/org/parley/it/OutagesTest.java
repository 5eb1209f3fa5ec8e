package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.parley.it.World.emails;
import static org.parley.it.World.startAndJoin;
import static org.parley.it.World.syncInTurn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.parley.api.Input;
import org.parley.client.Client;
import org.parley.client.account.Contact;
import org.parley.client.run.RunStatus;

/** One server is away, refuses, or has lost what it held, while all else works. */
class OutagesTest extends InWorld {
    private static final List<List<String>> RANKINGS =
            List.of(List.of("a", "b", "c"), List.of("b", "c", "a"), List.of("c", "b"));

    private List<Client> parties;

    @BeforeEach
    void register() {
        parties = List.of(world.register("ada"), world.register("ben"), world.register("cleo"));
    }

    /** Runs {@code meanwhile}, then puts a server's database back as it was before. */
    private void restoringAfter(String database, Runnable meanwhile) throws IOException {
        Path file = world.folder.resolve("servers").resolve(database);
        world.servers.close();
        byte[] backup = Files.readAllBytes(file);
        world.restartServers();
        meanwhile.run();
        world.servers.close();
        Files.write(file, backup);
        world.restartServers();
    }

    @Test
    void aKeyserverThatDealsARunsKeyAnewIsNamedAndNoResultComesOut() throws IOException {
        String id = startAndJoin("mr-sb", Map.of("colluders", "1"), parties, RANKINGS);
        restoringAfter("keyserver/keyserver.db", () -> parties.subList(0, 2).forEach(Client::sync));
        parties.get(2).sync();

        assertThat(syncInTurn(id, parties))
                .allSatisfy(run ->
                        assertThat(run.problem().orElseThrow()).contains("keyserver has dealt two different keys"));
    }

    @Test
    void aRelayThatHasLostAWholeChannelIsNamed() throws IOException {
        AtomicReference<String> id = new AtomicReference<>();
        restoringAfter("relay/relay.db", () -> id.set(startAndJoin("mr-sb", Map.of(), parties, RANKINGS)));

        assertThat(syncInTurn(id.get(), parties))
                .allSatisfy(
                        run -> assertThat(run.problem().orElseThrow()).contains("relay no longer has this channel"));
    }

    @Test
    void aKeyThatTheKeyserverRefusesEndsTheRunForAllAndIsToldOnce() throws IOException {
        Path input = Files.writeString(world.folder.resolve("in.txt"), "a\n");

        Cli started = Cli.in(
                world.folder.resolve("ada"),
                "run",
                "start",
                "mr-sb",
                "--cryptosystem",
                "paillier",
                "--key-bits",
                1024,
                "--insecure",
                "--with",
                "ben@example.org",
                "--input",
                input);

        assertThat(started.err()).contains("failed: The keyserver deals no key");
        assertThat(Cli.in(world.folder.resolve("ben"), "sync").ok().err()).contains("The keyserver deals no key");
        assertThat(Cli.in(world.folder.resolve("ben"), "sync").ok().err()).contains("Nothing is left to do");
    }

    @Test
    void aRunThatNeedsTheAbsentKeyserverHoldsUpNoOther() {
        String dealt = startAndJoin("mr-sb", Map.of("colluders", "1"), parties, RANKINGS);
        parties.forEach(Client::sync);
        String undealt = startAndJoin("mr-sb", Map.of("colluders", "1"), parties, RANKINGS);
        Client ada = parties.get(0);
        int before = ada.runs().status(dealt).stepsTaken();
        world.servers.stopKeyserver();

        Cli sync = Cli.in(world.folder.resolve("ada"), "sync");

        assertThat(sync.exit()).isEqualTo(1);
        assertThat(sync.err()).contains("Cannot reach the keyserver");
        ada.refresh();
        assertThat(ada.runs().status(dealt).stepsTaken()).isGreaterThan(before);
        assertThat(ada.runs().status(undealt).state()).isEqualTo(RunStatus.State.YOUR_TURN);
    }

    @Test
    void aRunThatMakesItsOwnKeyEndsWithoutTheKeyserver() {
        String id = startAndJoin("mr-sb", Map.of(), parties, RANKINGS);
        world.servers.stopKeyserver();

        assertThat(syncInTurn(id, parties)).allSatisfy(run -> {
            assertThat(run.state()).isEqualTo(RunStatus.State.DONE);
            assertThat(run.reveals()).contains("make the key among themselves");
        });
    }

    @Test
    void aStepThatStillWaitsForSomeoneIsNotShownAsYourTurn() {
        Client ada = parties.get(0);
        String id = ada.runs()
                .start(
                        "mr-sb",
                        emails("ben", "cleo"),
                        OptionalInt.empty(),
                        Map.of("colluders", "1"),
                        Input.of("a", "b"))
                .id();
        ada.sync();
        parties.get(1).runs().join(id, Input.of("b"));
        parties.get(1).sync();

        ada.refresh();

        assertThat(ada.runs().status(id).state()).isEqualTo(RunStatus.State.WAITING);
        assertThat(ada.runs().status(id).waitingFor())
                .extracting(Contact::email)
                .isEqualTo(emails("cleo"));
    }

    @Test
    void anAgentThatWaitsHoldsNoTurn() {
        Client ada = parties.get(0);
        String id = ada.runs()
                .start(
                        "multiset",
                        emails("ben", "cleo"),
                        OptionalInt.empty(),
                        Map.of("expr", "S1 + S2 + S3", "colluders", "1"),
                        Input.of("a"))
                .id();
        AtomicReference<RunStatus> told = new AtomicReference<>();
        ada.runs().watch(told::set);
        ada.stayOnline(trouble -> {});
        await().atMost(Duration.ofSeconds(30))
                .until(() -> told.get() != null && told.get().state() == RunStatus.State.WAITING);
        parties.get(1).runs().join(id, Input.of("b"));
        AtomicReference<RunStatus> visit = new AtomicReference<>();
        parties.get(1).runs().watch(visit::set);

        parties.get(1).sync();

        // A visit that queues in vain ends at "your turn".
        assertThat(visit.get().state()).isEqualTo(RunStatus.State.WAITING);
    }
}
