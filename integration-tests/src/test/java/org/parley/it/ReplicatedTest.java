package org.parley.it;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.internal.Identity;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Channels;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.chat.ChatLine;
import org.parley.client.recovery.internal.Recovery;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.internal.FileBlobStore;
import org.parley.client.vault.internal.Vault;
import org.parley.relay.spi.RelayAdmin;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.Tls;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.RelayRequest;
import org.parley.wire.spi.rpc.TlsConnection;

/** Two relays, a keyserver and a three-member replica set with TLS and authentication, all as processes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReplicatedTest {
    private static final int MEETINGS = Integer.getInteger("parley.faults.meetings", 8);
    private static final long SEED = Long.getLong("parley.faults.seed", 1);
    private static final int PEOPLE = 4;

    private final List<AutoCloseable> opened = new ArrayList<>();
    private Path folder;
    private Cluster cluster;

    @BeforeAll
    void findFolder(@TempDir Path temporary) {
        folder = temporary;
    }

    @BeforeEach
    void startCluster() throws Exception {
        Tools.need("mongod", "openssl", "bash");
        if (cluster == null) {
            cluster = new Cluster(folder.resolve("cluster"));
        }
        cluster.up();
    }

    @AfterEach
    void closeClients() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
        opened.clear();
    }

    @AfterAll
    void stopCluster() throws IOException {
        if (cluster != null) {
            cluster.close();
        }
    }

    private Client register(String name) throws IOException {
        Client client =
                Client.register(ClientSettings.in(folder.resolve(name)), cluster.link(), name, World.email(name));
        opened.add(client);
        return client;
    }

    /** A connection of that user to just that relay. */
    private TlsConnection connect(String name, int relay, Consumer<Push> pushes) {
        Identity identity = Identity.in(Vault.open(FileBlobStore.in(folder.resolve(name)), KeyGuard.none()))
                .orElseThrow();
        EventLoopGroup loop = new NioEventLoopGroup(1);
        opened.add(() -> loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).await());
        Tls tls = Tls.client(
                identity.registration().authority().fingerprint(),
                Role.RELAY,
                identity.credentials(),
                Clock.systemUTC());
        return TlsConnection.open(loop, new Address("127.0.0.1", cluster.relayPort(relay)), tls, Role.RELAY, pushes);
    }

    private UserId idOf(String name) {
        return Identity.in(Vault.open(FileBlobStore.in(folder.resolve(name)), KeyGuard.none()))
                .orElseThrow()
                .person()
                .id();
    }

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(300))
                .ignoreExceptionsMatching(e -> e instanceof Refusal refusal && refusal.isTemporary());
    }

    @Test
    void newsAndPresenceReachBothRelaysAlsoAfterAnElection() throws Exception {
        Client ada = register("ada");
        register("ben");
        String chat = ada.chats().startGroup("Rowers", World.emails("ben")).id();
        ChannelId channel = new ChannelId(Bytes.fromHex(chat));
        List<List<Push>> pushes = List.of(new CopyOnWriteArrayList<>(), new CopyOnWriteArrayList<>());
        connect("ada", 1, pushes.get(0)::add).call(new RelayRequest.Watch(List.of(idOf("ben"))));
        TlsConnection ben = connect("ben", 2, pushes.get(1)::add);
        patiently()
                .until(() ->
                        ben.call(new RelayRequest.Watch(List.of(idOf("ada")))).contains(idOf("ada")));
        patiently().until(() -> pushes.get(0).contains(new Push.Presence(idOf("ben"), true)));

        cluster.kill(cluster.primary());
        ada.chats().send(chat, "during the election");

        patiently().untilAsserted(() -> {
            ada.sync();
            assertThat(pushes).allMatch(heard -> heard.contains(new Push.News(channel, 2)));
        });
        ben.close();
        patiently().until(() -> pushes.get(0).contains(new Push.Presence(idOf("ben"), false)));
    }

    @Test
    void withoutAMajorityNothingIsAcknowledgedAndAllRecoversWhenItIsBack() throws Exception {
        Client cy = register("cy");
        Client di = register("di");
        String chat = cy.chats().startGroup("Rowers", World.emails("di")).id();
        Channel channel = channelOf("cy", chat);
        String primary = cluster.primary();

        for (String name : Cluster.MONGODS) {
            if (!name.equals(primary)) {
                cluster.kill(name);
            }
        }

        // The primary still takes the write, and must not answer for it alone.
        OutgoingEntry outgoing = new OutgoingEntry("probe", Bytes.EMPTY, Bytes.EMPTY);
        assertThatThrownBy(() -> channel.append(outgoing)).hasMessageContaining("store is not available");
        assertThat(Tools.get(cluster.statusPort(1), "/ready").statusCode()).isEqualTo(503);
        assertThat(Tools.get(cluster.statusPort(1), "/health").statusCode()).isEqualTo(200);
        cluster.up();
        patiently()
                .until(() ->
                        channel.append(outgoing).sequence() == 2 && cy.chats().send(chat, "back"));
        patiently().untilAsserted(di::sync);
        assertThat(di.chats().history(chat)).map(ChatLine::text).containsExactly("back");
        assertThat(Tools.get(cluster.statusPort(1), "/ready").statusCode()).isEqualTo(200);
    }

    @Test
    void aClubMovesFromSqliteToMongoAndFromItsBackupToSqliteAgain(@TempDir Path club) throws Exception {
        Map<String, String> mongo = Map.of(
                "PARLEY_MONGO", cluster.place().mongo().orElseThrow().uri(),
                "PARLEY_MONGO_CA", cluster.folder.resolve("mongo-ca.pem").toString());
        Path data = club.resolve("servers");
        List<RelayAdmin.StoredChannel> before;
        try (World world = new World(club)) {
            List<Client> people = List.of(world.register("p1"), world.register("p2"), world.register("p3"));
            InMeetings.answerAll(people, InMeetings.create(people, InMeetings.among(people, 40)), "1", "1");
            before = RelayAdmin.inspect(StoreLocation.in(data.resolve("relay")));
        }
        assertThat(Cli.run(mongo, "serve", "--data", data, "--port", 0, "--pool", 0)
                        .err())
                .contains("admin move-to-mongo");
        assertThat(Cli.run(mongo, "admin", "move-to-mongo", "--data", data).err())
                .contains("nothing is overwritten");
        cluster.kill("relay-1");
        cluster.kill("relay-2");
        try (MongoClient client =
                MongoClients.create(cluster.place().mongo().orElseThrow().settings())) {
            MongoDatabase database = client.getDatabase("parley");
            database.listCollectionNames()
                    .into(new ArrayList<>())
                    .forEach(name -> database.getCollection(name).drop());
        }

        Cli.run(mongo, "admin", "move-to-mongo", "--data", data).ok();
        assertThat(Cli.run(Map.of(), "serve", "--data", data, "--port", 0, "--pool", 0)
                        .err())
                .contains("keeps its channels in MongoDB");
        Cli.run(mongo, "admin", "backup", "--data", data, club.resolve("backup.zip"))
                .ok();
        Cli.run(Map.of(), "admin", "restore", "--data", club.resolve("restored"), club.resolve("backup.zip"))
                .ok();

        assertThat(RelayAdmin.inspect(StoreLocation.in(club.resolve("restored/relay"))))
                .isEqualTo(before);
        assertThat(before.get(0).chunks()).isNotEmpty();
        Map<String, String> wrong = new HashMap<>(mongo);
        wrong.computeIfPresent("PARLEY_MONGO", (name, uri) -> uri.replaceFirst(":\\w+@", ":hunter2@"));
        assertThat(Cli.run(wrong, "admin", "usage", "--data", data).err())
                .contains("refuses this user")
                .doesNotContain("hunter2");
    }

    /** The short form. {@code -Dparley.faults.meetings=100} is the long one. */
    @Test
    @Timeout(value = 40, unit = TimeUnit.MINUTES)
    void everyResultIsRightAndEveryAcknowledgedEntryIsThereOnceWhateverIsKilled() throws Exception {
        Tools.need("caddy");
        Random random = new Random(SEED);
        Processes processes = new Processes(folder.resolve("agents"));
        opened.add(processes);
        List<Client> people = new ArrayList<>();
        List<Processes.Started> agents = new ArrayList<>();
        for (int i = 0; i < PEOPLE; i++) {
            people.add(inBrowser(i) ? registerInBrowser("p" + i) : register("p" + i));
            agents.add(startAgent(processes, i));
        }
        List<Callable<String>> faults = List.of(
                () -> restart(cluster.primary()).replaceFirst("mongo-.", "primary"),
                () -> restart("relay-1"),
                () -> restart("relay-2"),
                () -> restart("keyserver"),
                () -> restart("caddy"),
                () -> {
                    cluster.forwarders.forEach(Forwarder::cut);
                    return "connections";
                },
                () -> {
                    int who = random.nextInt(PEOPLE);
                    assertThat(agents.get(who).process().isAlive())
                            .as(Files.readString(agents.get(who).err()))
                            .isTrue();
                    agents.get(who).kill();
                    agents.set(who, startAgent(processes, who));
                    return inBrowser(who) ? "WebSocket client" : "TLS client";
                });
        RandomMeetings meetings = new RandomMeetings(people, SEED);
        CompletableFuture<Void> work =
                CompletableFuture.runAsync(() -> meetings.hold(MEETINGS), task -> new Thread(task).start());

        Map<String, Integer> done = new TreeMap<>();
        do {
            List<Callable<String>> round = new ArrayList<>(faults);
            Collections.shuffle(round, random);
            for (Callable<String> fault : round) {
                // Each fault waits for some more to be stored, so that it strikes in the middle of work.
                long due = storedEntries() + 1 + random.nextInt(25);
                await().atMost(Duration.ofMinutes(3)).until(() -> work.isDone() || storedEntries() >= due);
                done.merge(fault.call(), 1, Integer::sum);
            }
        } while (!work.isDone());
        work.join();
        people.forEach(meetings::assertPlainAnswers);

        agents.forEach(agent -> agent.process().destroyForcibly().onExit().join());
        Map<String, List<Entry>> stored = RelayAdmin.inspect(cluster.place()).stream()
                .collect(toMap(channel -> channel.id().toString(), RelayAdmin.StoredChannel::entries));
        assertThat(meetings.ids()).hasSize(MEETINGS);
        for (int i = 0; i < PEOPLE; i++) {

            for (String id : meetings.ids()) {
                List<Entry> acknowledged = channelOf("p" + i, id).log().posts().stream()
                        .map(VerifiedEntry::entry)
                        .toList();
                assertThat(stored.get(id)).startsWith(acknowledged.toArray(Entry[]::new));
            }
        }
        meetings.ids().forEach(id -> {
            assertThat(stored.get(id))
                    .map(entry -> entry.header().sender() + entry.header().key())
                    .doesNotHaveDuplicates();
            assertThat(stored.get(id))
                    .map(Entry::sequence)
                    .isEqualTo(LongStream.rangeClosed(1, stored.get(id).size())
                            .boxed()
                            .toList());
        });
        System.out.printf(
                "Seed %d: %d meetings, %d entries, faults %s%n",
                SEED,
                MEETINGS,
                meetings.ids().stream().mapToInt(id -> stored.get(id).size()).sum(),
                done);
    }

    private static boolean inBrowser(int person) {
        return person % 2 == 1;
    }

    private Client registerInBrowser(String name) throws IOException {
        Client client = Client.register(
                WebAgent.settings(folder.resolve(name), cluster.page()), cluster.link(), name, World.email(name));
        opened.add(client);
        return client;
    }

    private Processes.Started startAgent(Processes processes, int person) throws IOException {
        Path home = folder.resolve("p" + person);
        return inBrowser(person)
                ? processes.java(WebAgent.class, home, cluster.page())
                : processes.parley("--home", home, "agent");
    }

    private String restart(String name) throws Exception {
        cluster.kill(name);
        cluster.start(name);
        return name;
    }

    /** By the two relays' own counts since they started. */
    private long storedEntries() throws IOException, InterruptedException {
        long sum = 0;
        for (int relay = 1; relay <= 2; relay++) {
            sum += Tools.get(cluster.statusPort(relay), "/metrics")
                    .body()
                    .lines()
                    .filter(line -> line.startsWith("parley_events_total{event=\"entry_stored\"}"))
                    .mapToLong(line -> (long) Double.parseDouble(line.substring(line.indexOf(' '))))
                    .sum();
        }
        return sum;
    }

    /** As that person's vault has it. */
    private Channel channelOf(String name, String id) {
        Session session = InMeetings.sessionIn(folder.resolve(name), Clock.systemUTC());
        opened.add(session);
        return new Channels(session, new Recovery(session)).get(new ChannelId(Bytes.fromHex(id)));
    }
}
