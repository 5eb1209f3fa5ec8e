package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.parley.it.World.resultOf;
import static org.parley.it.World.syncInTurn;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.Codec;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.arithmetic.internal.protocols.StockUp;
import org.parley.client.Client;
import org.parley.client.account.Subscription;
import org.parley.client.run.RunStatus;
import org.parley.client.run.StockLevel;
import org.parley.crypto.spi.Lists;
import org.parley.wire.spi.PrivateFiles;

/** The stock of triples over a real relay. A run of {@link Peek} shows the very triples that it was handed. */
class TripleStockTest extends InWorld {
    private static final int STOCK = 40;

    private final Peek peek = new Peek();
    private final Protocol<?>[] protocols = {peek, new StockUp()};
    private final List<Long> handedOut = new ArrayList<>();
    private Client ada;
    private Client ben;

    private static final class Peek implements Protocol<Result> {
        /** Makes the next withdrawal die after it has reserved its triples, and before it has told the run. */
        final AtomicBoolean crash = new AtomicBoolean();

        @Override
        public String name() {
            return "peek";
        }

        @Override
        public String reveals(Setup setup) {
            return "Triples.";
        }

        @Override
        public Result run(Party party, Input input) {
            Codec<Long> word = Codec.of(
                    (value, out) ->
                            out.writeBytes(ByteBuffer.allocate(8).putLong(value).array()),
                    in -> {
                        if (crash.getAndSet(false)) {
                            throw new UncheckedIOException(new IOException("crash"));
                        }
                        return in.getLong();
                    });
            List<List<Long>> triples = party.withdraw(
                    "peek",
                    3 - party.index(),
                    "triples-64-2048",
                    word.times(3),
                    party.setup().size());
            return () -> Map.of("triples", triples);
        }
    }

    @BeforeEach
    void stockUp() {
        ada = world.register("ada", protocols);
        ben = world.register("ben", protocols);
        stockUp(STOCK);
    }

    private void stockUp(int count) {
        List<RunStatus> runs =
                syncInTurn(start("triples", Map.of("count", "" + count), 1, ada, ben), List.of(ada, ben));
        assertThat(resultOf(runs.get(0))).containsEntry("triples", count);
    }

    private static String start(
            String protocol, Map<String, String> parameters, int size, Client first, Client second) {
        String id = first.runs()
                .start(protocol, List.of(second.account().me().email()), OptionalInt.of(size), parameters, Input.of())
                .id();
        second.runs().join(id, Input.of());
        return id;
    }

    /** Finishes a run, checks that both got matching triples that were never seen before, and counts them. */
    private int finish(String id, Client first, Client second) {
        List<List<?>> shares = Lists.map(syncInTurn(id, List.of(first, second)), run ->
                (List<?>) resultOf(run).get("triples"));
        assertThat(shares.get(0)).hasSameSizeAs(shares.get(1));
        for (int i = 0; i < shares.get(0).size(); i++) {
            long[] triple = new long[3];
            for (List<?> side : shares) {
                List<?> words = (List<?>) side.get(i);
                Arrays.setAll(triple, k -> triple[k] + (Long) words.get(k));
            }
            assertThat(triple[0] * triple[1]).isEqualTo(triple[2]);
            handedOut.add(triple[0]);
        }
        assertThat(handedOut).doesNotHaveDuplicates();
        return shares.get(0).size();
    }

    private int take(int count, Client first, Client second) {
        return finish(start("peek", Map.of(), count, first, second), first, second);
    }

    private static long left(Client client) {
        client.refresh();
        return client.runs().stock().stream().mapToLong(StockLevel::left).sum();
    }

    private void copy(String from, String to) throws IOException {
        Path source = world.folder.resolve(from);
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                Files.copy(
                        file,
                        world.folder.resolve(to).resolve(source.relativize(file)),
                        StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }

    private Client secondDevice(Client of, String device) {
        return world.track(Client.restore(
                world.settings(device, protocols), of.account().backup("correct horse"), "correct horse"));
    }

    @Test
    void runsInEitherDirectionDrawOnAllLotsUntilTheyAreEmpty() {
        stockUp(5);

        assertThat(take(30, ada, ben)).isEqualTo(30);
        assertThat(take(12, ben, ada)).isEqualTo(12);
        assertThat(List.of(left(ada), left(ben))).containsOnly(3L);
        assertThat(take(10, ada, ben)).isEqualTo(3);
        assertThat(take(10, ben, ada)).isZero();
    }

    @Test
    void stockIsForOnePartnerAndLookingReservesNothing() {
        assertThat(take(5, ada, world.register("cleo", protocols))).isZero();

        ada.runs().status(start("peek", Map.of(), 5, ada, ben));
        assertThat(left(ada)).isEqualTo(STOCK);
    }

    @Test
    void aCrashAfterReservingNeitherReusesNorLosesTriples() {
        String crashed = start("peek", Map.of(), 10, ada, ben);
        peek.crash.set(true);
        assertThatThrownBy(ada::sync).isInstanceOf(UncheckedIOException.class);
        ada.close();
        assertThat(left(ben)).isEqualTo(STOCK - 10);

        ada = world.open("ada", protocols);
        assertThat(take(7, ben, ada)).isEqualTo(7);
        assertThat(finish(crashed, ada, ben)).isEqualTo(10);
        assertThat(left(ada)).isEqualTo(STOCK - 17);
    }

    @Test
    void foldersRestoredFromBeforeARunDoNotBringItsTriplesBack() throws IOException {
        copy("ada", "ada-backup");
        copy("ben", "ben-backup");
        take(25, ada, ben);

        assertThat(take(25, world.open("ada-backup", protocols), world.open("ben-backup", protocols)))
                .isEqualTo(15);
    }

    @Test
    void devicesThatRaceForTheSameStockGetDifferentTriples() {
        List<Client> devices = List.of(ada, ben, secondDevice(ada, "ada-phone"), secondDevice(ben, "ben-phone"));
        List<String> runs =
                Lists.tabulate(4, i -> start("peek", Map.of(), 8, devices.get(i), devices.get((i + 1) % 4)));

        Lists.map(devices, device -> CompletableFuture.runAsync(device::sync, task -> new Thread(task).start()))
                .forEach(CompletableFuture::join);

        assertThat(Lists.map(runs, id -> finish(id, devices.get(2), ben))).containsOnly(8);
        assertThat(left(ada)).isEqualTo(STOCK - 32);
    }

    @Test
    void aPartnerWhoRemembersPreventsAReuseWhenTheRelayIsRolledBackUnmarked() throws IOException {
        world.servers.close();
        copy("servers", "servers-backup");
        copy("ada", "ada-backup");
        world.restartServers();
        take(25, ada, ben);
        ada.close();
        world.servers.close();
        Files.move(world.folder.resolve("servers"), world.folder.resolve("servers-lost"));
        Files.move(world.folder.resolve("servers-backup"), world.folder.resolve("servers"));
        world.restartServers();
        ben.close();

        assertThat(take(25, world.open("ada-backup", protocols), world.open("ben", protocols)))
                .isLessThanOrEqualTo(15);
    }

    /** The relay drops the reservation, and both devices have lost the cached log that would show it. */
    @ParameterizedTest
    @ValueSource(strings = {"both remember", "the first remembers", "the second remembers", "their notes are damaged"})
    void aDeviceRemembersWhatItUsedWhenTheRelayDropsAReservation(String memory) throws IOException {
        world.servers.close();
        copy("servers", "servers-backup");
        world.restartServers();
        assertThat(take(25, ada, ben)).isEqualTo(25);
        ada.close();
        ben.close();
        world.servers.close();
        PrivateFiles.deleteTree(world.folder.resolve("servers"));
        Files.move(world.folder.resolve("servers-backup"), world.folder.resolve("servers"));
        world.restartServers();
        for (String device : List.of("ada", "ben")) {
            Path vault = world.folder.resolve(device + "/vault");
            PrivateFiles.deleteTree(vault.resolve("cache"));
            if (memory.contains("damaged")) {
                Files.write(PrivateFiles.list(vault.resolve("records/used")).get(0), new byte[9]);
            }
        }
        ada = memory.contains("second") ? secondDevice(ada, "ada-phone") : world.open("ada", protocols);
        ben = memory.contains("first") ? secondDevice(ben, "ben-phone") : world.open("ben", protocols);

        assertThat(take(25, ada, ben)).isZero();
        assertThat(left(memory.contains("second") ? ben : ada)).isZero();
    }

    /** Backs the servers up, lets {@code lost} happen, and restores them. */
    private void restoreAfter(Runnable lost) throws IOException {
        Path servers = world.folder.resolve("servers");
        Path backup = world.folder.resolve("backup.zip");
        Cli.run(Map.of(), "admin", "backup", "--data", servers, backup).ok();
        lost.run();
        world.servers.close();
        Files.move(servers, world.folder.resolve("servers-lost"));
        Cli.run(Map.of(), "admin", "restore", "--data", servers, backup).ok();
        world.restartServers();
    }

    @Test
    void aRestoreVoidsTheStockEvenForDevicesThatNeverSawTheLostReservation() throws IOException {
        restoreAfter(() -> take(25, ada, ben));
        ada = secondDevice(ada, "ada-phone");
        ben = secondDevice(ben, "ben-phone");

        assertThat(take(25, ada, ben)).isZero();
        assertThat(left(ada)).isZero();
        stockUp(5);
        assertThat(take(25, ada, ben)).isEqualTo(5);
    }

    @Test
    void aPartedHistoryVoidsALotWhateverTheRelaysClockSays() throws IOException {
        take(STOCK, ada, ben);
        // This dates the next lot after the restore.
        world.clock.advance(Duration.ofHours(1));
        stockUp(30);
        restoreAfter(() -> take(25, ada, ben));
        Client forgetful = secondDevice(ada, "ada-phone");
        Client bensPhone = secondDevice(ben, "ben-phone");
        String id = start("peek", Map.of(), 25, forgetful, bensPhone);
        forgetful.sync();

        assertThat(finish(id, forgetful, ben)).isZero();
        assertThat(take(5, forgetful, bensPhone)).isZero();
    }

    @Test
    void anExpiredLotIsOutOfStockAndARunThatHadReservedFromItGoesOn() {
        String crashed = start("peek", Map.of(), 10, ada, ben);
        peek.crash.set(true);
        assertThatThrownBy(ada::sync).isInstanceOf(UncheckedIOException.class);

        world.clock.advance(Duration.ofDays(366));
        world.restartServers();
        await().until(() -> left(ben) == 0);

        assertThat(finish(crashed, secondDevice(ada, "ada-phone"), ben)).isZero();
        assertThat(take(5, ada, ben)).isZero();
    }

    @Test
    void idleClientsRefillALowStockOnceAndUntilItIsCancelled() {
        take(STOCK / 2, ben, ada);
        assertThat(stockingRuns()).hasSize(1);

        try (Subscription laptop = ada.stayOnline(trouble -> {});
                Subscription phone = secondDevice(ada, "ada-phone").stayOnline(trouble -> {})) {
            await().atMost(Duration.ofMinutes(1)).until(() -> stockingRuns().size() == 2);
        }
        String refill = stockingRuns().get(1).id();
        try (Subscription online = ben.stayOnline(trouble -> {})) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> ben.runs().status(refill).state() != RunStatus.State.INVITED);
        }
        syncInTurn(refill, List.of(ada, ben));

        assertThat(stockingRuns()).hasSize(2);
        assertThat(take(STOCK, ada, ben)).isEqualTo(STOCK);
        assertThat(left(ada)).isEqualTo(STOCK / 2);
        assertThatThrownBy(() -> ben.runs().cancel(stockingRuns().get(0).id())).hasMessageContaining("has ended");
        ben.runs().cancel(refill);
        assertThat(left(ada)).isZero();
    }

    private List<RunStatus> stockingRuns() {
        ben.refresh();
        return ben.runs().list().stream()
                .filter(run -> run.protocol().equals("triples"))
                .toList();
    }

    @Test
    void noShareOfATripleLiesOnAnyDiskInTheClear() throws IOException {
        RunStatus run = syncInTurn(start("peek", Map.of(), STOCK, ada, ben), List.of(ada, ben))
                .get(0);
        List<String> shares = Lists.map(
                (List<?>) resultOf(run).get("triples"),
                triple -> new String(
                        ByteBuffer.allocate(8)
                                .putLong((Long) ((List<?>) triple).get(2))
                                .array(),
                        StandardCharsets.ISO_8859_1));

        assertThat(shares).hasSize(STOCK);
        World.assertNowhere(world.folder, shares);
    }
}
