package org.parley.relay.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.relay.internal.store.SqliteStore;
import org.parley.relay.internal.store.Transfer;
import org.parley.server.spi.ServerContext;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.RunState;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.rpc.Appended;
import org.parley.wire.spi.rpc.RelayRequest;

/** What every store must do. */
abstract class StoreContract {
    final User ada = User.named("ada");
    final User bob = User.named("bob");
    final RelayRequest.Append opening = ada.open(bob);
    final ChannelId channel = opening.signed().header().channel();

    private final List<ChannelStore> opened = new ArrayList<>();

    ChannelStore store;

    /** Another instance on this test's database. */
    abstract ChannelStore open();

    abstract ChannelStore openReadOnly();

    abstract void setVersion(int version) throws SQLException;

    @BeforeEach
    void openFirst() {
        store = another();
    }

    ChannelStore another() {
        ChannelStore another = open();
        opened.add(another);
        return another;
    }

    @AfterEach
    void closeAll() {
        opened.forEach(ChannelStore::close);
    }

    static Entry at(long sequence, RelayRequest.Append append) {
        return new Entry(sequence, Instant.ofEpochMilli(sequence), append.signed(), append.attachments());
    }

    boolean insert(Entry entry) {
        return store.insert(List.of(entry)).get(0);
    }

    void put(ChannelId into, Bytes chunk) {
        store.putChunk(into, ChannelStore.Chunk.of(chunk, ada.id(), Instant.EPOCH), chunk);
    }

    /** Inserts a channel's log. */
    List<Entry> log(RelayRequest.Append... appends) {
        List<Entry> entries = IntStream.range(0, appends.length)
                .mapToObj(i -> at(i + 1, appends[i]))
                .toList();
        entries.forEach(entry -> assertThat(insert(entry)).isTrue());
        return entries;
    }

    @Test
    void whatWasWrittenIsThereAfterReopening() {
        List<Entry> log = log(opening, bob.say(channel, "a"));
        Bytes chunk = Bytes.random(Limits.CHUNK_BYTES);
        put(channel, chunk);
        put(channel, chunk);
        store.close();
        try (ChannelStore again = openReadOnly()) {
            assertThat(again.channels()).containsExactly(channel);
            assertThat(again.head(channel)).isEqualTo(2);
            assertThat(again.entries(channel, 0, 2, Long.MAX_VALUE)).isEqualTo(log);
            assertThat(again.sequenceOf(channel, bob.id(), "a")).contains(2L);
            assertThat(again.sequenceOf(channel, ada.id(), "a")).isEmpty();
            assertThat(again.chunks(channel)).containsExactly(ChannelStore.Chunk.of(chunk, ada.id(), Instant.EPOCH));
            assertThat(again.chunk(channel, chunk.sha256())).contains(chunk);
            assertThat(again.chunkSize(channel, chunk.sha256())).contains(Limits.CHUNK_BYTES);
        }
    }

    @Test
    void channelsAreKeptApart() {
        log(opening);
        ChannelId other = new ChannelId(Bytes.random(ChannelId.LENGTH));
        Bytes chunk = Bytes.random(9);
        put(other, chunk);
        assertThat(store.head(other)).isZero();
        assertThat(store.entries(other, 0, 9, Long.MAX_VALUE)).isEmpty();
        assertThat(store.chunk(channel, chunk.sha256())).isEmpty();
        assertThat(store.channels()).containsExactlyInAnyOrder(channel, other);
    }

    @Test
    void aTakenSequenceNumberOrKeyRefusesTheEntryAndItsChange() {
        User cy = User.named("cy");
        log(opening, ada.say(channel, "a"));
        assertThat(insert(at(2, ada.change(channel, new Change.Admit(List.of(cy.id()))))))
                .isFalse();
        assertThat(insert(at(3, ada.say(channel, "a")))).isFalse();
        assertThat(store.head(channel)).isEqualTo(2);
        assertThat(store.channelsOf(cy.id(), Optional.empty(), 9)).isEmpty();
        assertThat(insert(at(3, bob.say(channel, "a")))).isTrue();
    }

    @Test
    void rangesKeepToTheirBoundsAndTheirBudget() {
        List<Entry> log = log(
                opening,
                ada.say(channel, "a"),
                bob.change(channel, new Change.Leave()),
                ada.say(channel, "b"),
                ada.change(channel, new Change.Invite(Optional.empty())));
        long two = log.get(1).toFields().encode().length()
                + (long) log.get(2).toFields().encode().length();
        assertThat(store.entries(channel, 1, 4, Long.MAX_VALUE)).isEqualTo(log.subList(1, 4));
        assertThat(store.entries(channel, 1, 5, two)).isEqualTo(log.subList(1, 3));
        assertThat(store.entries(channel, 1, 5, two - 1)).isEqualTo(log.subList(1, 2));
        assertThat(store.changes(channel, 0, 5)).containsExactly(log.get(0), log.get(2), log.get(4));
        assertThat(store.changes(channel, 1, 4)).containsExactly(log.get(2));
    }

    @Test
    void aUsersChannelsAreListedOnceEachInOrderOfTheirIds() {
        List<ChannelId> ids = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            RelayRequest.Append first = ada.open(bob);
            ChannelId id = first.signed().header().channel();
            log(
                    first,
                    bob.change(id, new Change.Leave()),
                    ada.change(id, new Change.Admit(List.of(bob.id(), bob.id()))));
            ids.add(id);
        }
        log(ada.open());
        ids.sort(Comparator.comparing(ChannelId::toString));
        assertThat(store.channelsOf(bob.id(), Optional.empty(), 5)).isEqualTo(ids.subList(0, 5));
        assertThat(store.channelsOf(bob.id(), Optional.of(ids.get(4)), 99)).isEqualTo(ids.subList(5, 12));
    }

    @Test
    void aStateIsNeverReplacedByAnEarlierOne() {
        RunState latest = new RunState(5, "b", List.of(bob.id()), false);
        store.setState(channel, new RunState(5, "a", List.of(), false));
        store.setState(channel, latest);
        store.setState(channel, new RunState(4, "c", List.of(), true));
        assertThat(store.state(channel)).contains(latest);
        RunState ended = new RunState(5, "d", List.of(), true);
        store.setState(channel, ended);
        store.setState(channel, latest);
        assertThat(store.state(channel)).contains(ended);
    }

    @Test
    void relaysThatRaceStoreEachStepOnceAndLeaveNoGap() {
        log(opening);
        List<List<Appended>> answers = race(
                relay -> IntStream.range(0, 25)
                        .mapToObj(i -> relay.append(bob.person(), bob.say(channel, "step/" + i)))
                        .toList(),
                relay -> IntStream.range(0, 25)
                        .mapToObj(i -> relay.append(bob.person(), bob.say(channel, "step/" + i)))
                        .toList(),
                relay -> IntStream.range(0, 25)
                        .mapToObj(i -> relay.append(ada.person(), ada.say(channel, "step/" + i)))
                        .toList());
        for (int i = 0; i < 25; i++) {
            long sequence = store.sequenceOf(channel, bob.id(), "step/" + i).orElseThrow();
            assertThat(List.of(answers.get(0).get(i), answers.get(1).get(i)))
                    .containsExactlyInAnyOrder(
                            new Appended(Appended.Outcome.STORED, sequence),
                            new Appended(Appended.Outcome.DUPLICATE, sequence));
        }
        assertThat(store.entries(channel, 0, 99, Long.MAX_VALUE))
                .map(entry -> (int) entry.sequence())
                .isEqualTo(IntStream.rangeClosed(1, 51).boxed().toList());
    }

    @Test
    void aRemovalOnOneRelayStopsAnAppendThatAnotherHasAlreadyAuthorised() {
        log(opening);
        Appends other = relayOn(another());
        // Slips the removal in between the first relay's checks and its insert.
        ChannelStore overtaken = (ChannelStore) Proxy.newProxyInstance(
                ChannelStore.class.getClassLoader(),
                new Class<?>[] {ChannelStore.class},
                (proxy, method, arguments) -> {
                    if (method.getName().equals("insert")) {
                        other.append(ada.person(), ada.change(channel, new Change.Remove(List.of(bob.id()))));
                    }
                    return method.invoke(store, arguments);
                });
        Installation.assertRefused(
                () -> relayOn(overtaken).append(bob.person(), bob.say(channel, "late")),
                Refusal.Code.FORBIDDEN,
                "not a member");
        assertThat(store.head(channel)).isEqualTo(2);
    }

    @Test
    void oneRefusedEntryDoesNotKeepTheRestOfItsBatchOut() {
        log(opening);
        RelayRequest.Append other = bob.open();

        assertThat(store.insert(List.of(
                        at(1, ada.say(channel, "a")),
                        at(1, other),
                        at(2, ada.say(channel, "a")),
                        at(2, bob.say(channel, "b")))))
                .containsExactly(false, true, true, false);
        assertThat(store.heads(List.of(
                        channel, other.signed().header().channel(), new ChannelId(Bytes.random(ChannelId.LENGTH)))))
                .isEqualTo(Map.of(channel, 2L, other.signed().header().channel(), 1L));
    }

    @Test
    void appendsAtOnceToManyChannelsAreEachStoredOnce() throws Exception {
        Appends relay = relayOn(store);
        List<Callable<ChannelId>> writers = Collections.nCopies(24, () -> {
            RelayRequest.Append first = ada.open();
            ChannelId id = first.signed().header().channel();
            relay.append(ada.person(), first);
            for (int i = 2; i <= 5; i++) {
                assertThat(relay.append(ada.person(), ada.say(id, "step/" + i)))
                        .isEqualTo(new Appended(Appended.Outcome.STORED, i));
            }
            return id;
        });
        ExecutorService threads = Executors.newCachedThreadPool();

        for (Future<ChannelId> written : threads.invokeAll(writers)) {
            assertThat(store.entries(written.get(), 0, 9, Long.MAX_VALUE)).hasSize(5);
        }
        threads.shutdown();
    }

    @Test
    void eachAccountIsChargedForItsEntriesAndChunks() {
        List<Entry> log = log(opening, bob.say(channel, "a"), ada.say(channel, "a"));
        put(channel, Bytes.random(1000));
        List<Long> sizes = log.stream()
                .map(entry -> (long) entry.toFields().encode().length())
                .toList();

        assertThat(store.usage())
                .isEqualTo(Map.of(ada.id(), sizes.get(0) + sizes.get(2) + 1128, bob.id(), sizes.get(1)));
        assertThat(store.bytesOf(ada.id())).isEqualTo(sizes.get(0) + sizes.get(2) + 1128);
        assertThat(store.bytesOf(User.named("cy").id())).isZero();
    }

    @Test
    void anExpiredChannelLeavesOnlyATombstoneThatNobodyCanOpenAgain() {
        log(opening, bob.say(channel, "a"));
        put(channel, Bytes.random(9));
        store.setState(channel, new RunState(2, "done", List.of(), true));

        assertThat(store.bury(channel, 1)).as("behind a head that has moved").isFalse();
        assertThat(store.bury(channel, 2)).isTrue();
        store.purge(channel);

        assertThat(store.heads(List.of(channel))).isEqualTo(Map.of(channel, ChannelStore.EXPIRED));
        assertThat(store.entries(channel, 0, 9, Long.MAX_VALUE)).isEmpty();
        assertThat(store.chunks(channel)).isEmpty();
        assertThat(store.state(channel)).isEmpty();
        assertThat(store.usage()).isEmpty();
        assertThat(store.channelsOf(bob.id(), Optional.empty(), 9)).isEmpty();
        Installation.assertRefused(() -> relayOn(store).append(ada.person(), opening), Refusal.Code.EXPIRED, "deleted");
    }

    @Test
    void aCopyThereAndBackLosesNothing(@TempDir Path elsewhere) {
        List<Entry> log = log(opening, bob.say(channel, "a"));
        Bytes chunk = Bytes.random(9);
        put(channel, chunk);
        RunState state = new RunState(2, "a", List.of(ada.id()), false);
        store.setState(channel, state);
        ChannelId gone = log(bob.open()).get(0).header().channel();
        store.bury(gone, 1);
        store.purge(gone);
        Map<UserId, Long> usage = store.usage();

        try (ChannelStore copy = SqliteStore.open(elsewhere.resolve("copy.db"), ChannelStore.UNFINISHED)) {
            assertThat(Transfer.copy(store, copy, 7)).isEqualTo(1);
            Installation.assertRefused(
                    () -> Transfer.copy(copy, store, 8), Refusal.Code.TAKEN, "nothing is overwritten");
            store.setGeneration(ChannelStore.UNFINISHED);
            log(ada.open());
            Transfer.copy(copy, store, 8);
        }

        assertThat(store.generation()).isEqualTo(8);
        assertThat(store.channels()).containsExactlyInAnyOrder(channel, gone);
        assertThat(store.entries(channel, 0, 9, Long.MAX_VALUE)).isEqualTo(log);
        assertThat(store.chunk(channel, chunk.sha256())).contains(chunk);
        assertThat(store.state(channel)).contains(state);
        assertThat(store.head(gone)).isEqualTo(ChannelStore.EXPIRED);
        assertThat(store.usage()).isEqualTo(usage);
    }

    @Test
    void anUnknownVersionIsRefusedByName() throws SQLException {
        setVersion(7);
        Installation.assertRefused(this::open, Refusal.Code.UNKNOWN_VERSION, "Unknown relay store version 7");
        Installation.assertRefused(this::openReadOnly, Refusal.Code.UNKNOWN_VERSION, "Unknown relay store version 7");
    }

    @Test
    void aStoreThatHasGoneIsUnavailable() {
        store.close();
        Installation.assertRefused(() -> insert(at(1, opening)), Refusal.Code.UNAVAILABLE, "store");
        Installation.assertRefused(() -> store.head(channel), Refusal.Code.UNAVAILABLE, "store");
    }

    private static Appends relayOn(ChannelStore store) {
        ServerContext site = ServerContext.on(Clock.systemUTC());
        Heads heads = new Heads(store);
        return new Appends(
                store,
                heads,
                new StorageQuota(store, site),
                new NewsAnnouncer(heads, (user, push) -> {}),
                site,
                Authority.create(Instant.EPOCH).certificate());
    }

    private interface Racer extends Function<Appends, List<Appended>> {}

    private List<List<Appended>> race(Racer... racers) {
        List<Appends> relays =
                Stream.of(racers).map(racer -> relayOn(another())).toList();
        List<CompletableFuture<List<Appended>>> running = IntStream.range(0, racers.length)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> racers[i].apply(relays.get(i)), task -> new Thread(task).start()))
                .toList();
        return running.stream().map(CompletableFuture::join).toList();
    }
}
