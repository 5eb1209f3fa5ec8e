package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.internal.Session;
import org.parley.client.chat.ChatLine;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Meeting;
import org.parley.client.vault.KeyGuard;
import org.parley.relay.spi.Mongo;
import org.parley.relay.spi.RelayAdmin;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.rpc.Frame;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.RelayRequest;

/** What each release has stored opens whole, and what it left half done is finished. */
@ParameterizedClass
@MethodSource("org.parley.it.Release#all")
class ReleasedDataTest {
    @Parameter
    Release release;

    @TempDir
    Path folder;

    @BeforeEach
    void unpack() throws IOException {
        release.unpack("data.zip", "", folder);
    }

    private static List<Client> people(World world) {
        List<Client> people = Stream.of("p1", "p2", "p3").map(world::open).toList();
        people.forEach(client -> client.account().follow(world.servers.link().text()));
        return people;
    }

    @Test
    void meetingsAndRunsThatWereHalfDoneEndRight() throws IOException {
        JsonObject facts = release.facts();
        try (World world = new World(folder)) {
            List<Client> people = people(world);
            Client first = people.get(0);
            assertThat(first.runs().list())
                    .filteredOn(run -> !run.state().hasEnded())
                    .hasSize(facts.getAsJsonObject("runs").size());

            await().atMost(Duration.ofMinutes(3)).pollInSameThread().until(() -> {
                people.forEach(Client::sync);
                return first.runs().list().stream().allMatch(run -> run.state().hasEnded())
                        && first.meetings().list().stream()
                                .noneMatch(meeting -> Set.of(Meeting.State.OPEN, Meeting.State.FINISHING)
                                        .contains(meeting.state()));
            });

            facts.getAsJsonObject("meetings")
                    .asMap()
                    .forEach((id, due) -> InMeetings.assertResult(
                            first.meetings().get(id),
                            due.getAsJsonObject().get("score").getAsInt(),
                            due.getAsJsonObject().get("winner").getAsInt()));
            facts.getAsJsonObject("runs")
                    .asMap()
                    .forEach((id, due) -> assertThat(Cli.parse(new Gson()
                                            .toJson(World.resultOf(first.runs().status(id))))
                                    .getAsJsonObject()
                                    .asMap())
                            .containsAllEntriesOf(due.getAsJsonObject().asMap()));
            assertThat(first.chats().history(facts.get("group").getAsString()))
                    .map(ChatLine::text)
                    .containsExactly("Sent before the upgrade", "Unsent at the upgrade");
            assertThat(people)
                    .allSatisfy(client -> assertThat(client.unreadable()).isEmpty());
        }
    }

    @Test
    void vaultsBackupsAndLinksOpenWithoutAServer() throws IOException {
        JsonObject facts = release.facts();
        try (Client last = Client.open(ClientSettings.in(folder.resolve("p3"))).orElseThrow();
                Client locked = Client.open(ClientSettings.in(folder.resolve("locked"))
                                .withGuard(KeyGuard.passphrase(Release.PASSPHRASE)))
                        .orElseThrow();
                Client restored = Client.restore(
                        ClientSettings.in(folder.resolve("new")),
                        Files.readAllBytes(folder.resolve("identity.txt")),
                        Release.PASSPHRASE)) {
            InMeetings.assertResult(last.meetings().get(facts.get("ended").getAsString()), 15, 2);
            assertThat(last.drafts().load()).containsEntry("note", List.of("Half a thought"));
            assertThat(last.friends().list()).singleElement().matches(Friend::verified);
            assertThat(restored.account().me()).isEqualTo(locked.account().me());
            assertThat(facts.getAsJsonObject("meetings").keySet())
                    .contains(Link.parse(facts.get("link").getAsString())
                            .ticket()
                            .orElseThrow()
                            .channel()
                            .toString());
        }
    }

    @Test
    void theServersBackupHoldsWhatTheirFolderDoes(@TempDir Path restored) {
        Cli.run(Map.of(), "admin", "restore", "--data", restored, folder.resolve("backup.zip"))
                .ok();

        assertThat(RelayAdmin.inspect(StoreLocation.in(restored.resolve("relay"))))
                .isNotEmpty()
                .isEqualTo(inSqlite());
        assertThat(Cli.run(Map.of(), "admin", "list", "--json", "--data", restored)
                        .json()
                        .getAsJsonArray("accounts"))
                .hasSize(4);
    }

    @Test
    void theStoreInMongoHoldsTheSame() throws IOException {
        Mongo mongo = Tools.newDatabase();
        try (MongoClient client = MongoClients.create(mongo.settings());
                Stream<Path> collections = Files.list(folder.resolve("mongodb"))) {
            MongoDatabase database = client.getDatabase(new ConnectionString(mongo.uri()).getDatabase());
            for (Path file : collections.toList()) {
                Files.readAllLines(file)
                        .forEach(line -> database.getCollection(
                                        file.getFileName().toString())
                                .insertOne(Document.parse(line)));
            }

            assertThat(RelayAdmin.inspect(new StoreLocation(folder.resolve("elsewhere"), Optional.of(mongo))))
                    .isNotEmpty()
                    .isEqualTo(inSqlite());
            database.drop();
        }
    }

    @Test
    void itsCallsAreAnsweredWithItsFieldsAndItsAnswersAreUnderstood() throws IOException {
        try (World world = new World(folder);
                Session session = InMeetings.sessionIn(folder.resolve("p1"), world.clock)) {
            session.follow(world.servers.link().text());
            for (String line : release.lines("wire.txt")) {
                String[] words = line.split(" ", -1);
                Frame frame = frame(words[1]);
                if (frame instanceof Frame.Call call) {
                    Fields then = ((Frame.Success) frame(words[2])).result();
                    Fields now = new RawCall(call.operation(), call.arguments()).sendTo(words[0], session);
                    assertThat(now.names()).as(call.operation()).containsAll(then.names());
                    assertThat((words[0].equals("relay")
                                            ? RelayRequest.parse(call.operation(), call.arguments())
                                            : KeyserverRequest.parse(call.operation(), call.arguments()))
                                    .reply()
                                    .read()
                                    .apply(then))
                            .isNotNull();
                } else if (frame instanceof Frame.Notice notice) {
                    assertThat(Push.from(notice.push())).isPresent();
                } else {
                    Refusal refusal = ((Frame.Failure) frame).refusal();
                    assertThat(refusal.code().name()).isEqualTo(refusal.getMessage());
                }
            }
        }
    }

    private static Frame frame(String hex) {
        return Frame.from(Fields.decode(Bytes.fromHex(hex)));
    }

    private List<RelayAdmin.StoredChannel> inSqlite() {
        return RelayAdmin.inspect(StoreLocation.in(folder.resolve("servers/relay")));
    }
}
