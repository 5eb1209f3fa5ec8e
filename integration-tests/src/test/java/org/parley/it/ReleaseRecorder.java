package org.parley.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.GsonBuilder;
import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.parley.api.Input;
import org.parley.client.Client;
import org.parley.client.account.internal.Identity;
import org.parley.client.account.internal.Session;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.client.vault.KeyGuard;
import org.parley.l1.spi.Consent;
import org.parley.l1.spi.Source;
import org.parley.relay.spi.Mongo;
import org.parley.relay.spi.RelayAdmin;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Body;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.log.LinkEndorsement;
import org.parley.wire.spi.log.RunState;
import org.parley.wire.spi.log.SignedHeader;
import org.parley.wire.spi.pki.SigningKey;
import org.parley.wire.spi.pki.SigningRequest;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.TlsKey;
import org.parley.wire.spi.rpc.Frame;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.MailNotice;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.RelayRequest;
import org.parley.wire.spi.rpc.Request;

/**
 * Records what a release stores, sends and prints, for {@link ReleasedDataTest} and {@link ReleasedSurfaceTest}. Run it once for
 * each release, as docs/compatibility.md says. Its clock is two years behind, so that the tests always meet lapsed certificates.
 */
@EnabledIfSystemProperty(named = "parley.record", matches = ".+", disabledReason = "it runs once for each release")
class ReleaseRecorder {
    private final Map<String, Object> meetings = new TreeMap<>();
    private final Map<String, Object> runs = new TreeMap<>();
    private World world;
    private List<Client> people;

    @Test
    void record(@TempDir Path folder, @TempDir Path fresh) throws Exception {
        Path out = Files.createDirectories(Release.ALL.resolve(System.getProperty("parley.record")));
        assertThat(out.resolve("data.zip")).as("A release is recorded once.").doesNotExist();
        try (World other = new World(fresh)) {
            Files.write(out.resolve("json.txt"), Surface.json(other));
        }
        Files.write(out.resolve("flags.txt"), Surface.flags());
        Files.write(out.resolve("api.txt"), DocumentedApi.shown());
        try (World old = new World(folder, Duration.ofDays(-730))) {
            world = old;
            people = Stream.of("p1", "p2", "p3").map(world::register).toList();
            Map<String, Object> facts = begin();
            Files.writeString(
                    out.resolve("facts.json"),
                    new GsonBuilder()
                                    .setPrettyPrinting()
                                    .disableHtmlEscaping()
                                    .create()
                                    .toJson(facts) + "\n");
        }
        Cli.run(Map.of(), "admin", "backup", "--data", folder.resolve("servers"), folder.resolve("backup.zip"))
                .ok();
        dumpMongo(
                folder.resolve("servers/relay"),
                fresh.resolve("copy"),
                Files.createDirectory(folder.resolve("mongodb")));
        pack(folder, out.resolve("data.zip"));
        try (World again = new World(folder);
                Session session = InMeetings.sessionIn(folder.resolve("p1"), again.clock)) {
            session.follow(again.servers.link().text());
            Files.write(out.resolve("wire.txt"), converse(session));
        }
    }

    /** Leaves something of every kind half done, with the third person owing the next step. */
    private Map<String, Object> begin() throws IOException {
        Client first = people.get(0);
        Client last = people.get(2);
        List<Client> pair = List.of(first, last);
        World.syncInTurn(
                World.startAndJoin("triples", Map.of("count", "4"), pair, List.of(List.of(), List.of())), pair);
        String ended = InMeetings.create(people, InMeetings.among(people, 3));
        InMeetings.answerAll(people, ended, "2", "2", "2");
        people.forEach(Client::sync);
        first.friends().add(InMeetings.emailOf(last));
        last.refresh();
        last.friends().accept(InMeetings.emailOf(first));
        last.friends().verify(InMeetings.emailOf(first), first.friends().safetyNumber(InMeetings.emailOf(last)));
        String group =
                first.chats().startGroup("Rowers", World.emails("p2", "p3")).id();
        first.chats().send(group, "Sent before the upgrade");
        first.chats().remove(group, World.email("p2"));

        meeting(Method.tally(Rule.SUM, 3), 8);
        meeting(Method.tally(Rule.MIN, 3).withQuorum(2), 2);
        meeting(Method.mpros("sr-sb", Map.of()), 8);
        run("mr-sb", Map.of(), "A B|B A|B C", "{score: 1, winners: ['B']}");
        run("mr-rb", Map.of("cryptosystem", "paillier"), "A B|B", "{score: 1, winners: ['B']}");
        run("multiset", Map.of("expr", "rd(1, S1 + S2) + S3"), "a b|a c|d", "{elements: {a: 1, d: 1}}");
        run("common", Map.of(), "x " + entries("a") + "|x " + entries("b") + "|x", "{elements: ['x']}");
        // With the keys made, these stop among their encrypted lists.
        people.forEach(Client::sync);
        run("tally", Map.of(), "1 2|2 2|1 3", "{score: 7, winners: [2]}");
        run("stats", Map.of(), "1|2|6", "{sum: 9, mean: 3}");
        run("dot-product", Map.of(), "1 2|3 -4", "{value: -5}");
        run(
                "yao",
                Map.of("circuit", Files.readString(Cli.ROOT.resolve("examples/circuits/add4.txt"))),
                "9|5",
                "{outputs: ['e']}");
        program(
                "send(0, \"x\", 6); output(gcOpen(gcMultiply(gcInput(1, 6, 8), gcInput(2, readInt(\"x\") + 1, 8))));",
                "{output: ['42']}");
        people.subList(0, 2).forEach(Client::sync);
        String link =
                first.meetings().invitation(meetings.keySet().iterator().next()).link();

        Client locked = world.track(Client.register(
                world.settings("locked").withGuard(KeyGuard.passphrase(Release.PASSPHRASE)),
                world.servers.link().text(),
                "p4",
                World.email("p4")));
        Files.write(world.folder.resolve("identity.txt"), locked.account().backup(Release.PASSPHRASE));
        last.refresh();
        world.servers.stopRelay();
        meetings.keySet().forEach(id -> last.meetings().answer(id, Answer.parse(InMeetings.slots(3), "2 3 1")));
        last.chats().send(group, "Unsent at the upgrade");
        last.drafts().save(Map.of("note", List.of("Half a thought")));
        return new TreeMap<>(Map.of("meetings", meetings, "runs", runs, "ended", ended, "group", group, "link", link));
    }

    /** Enough for the planner to take tables. */
    private static String entries(String prefix) {
        return IntStream.range(0, 99).mapToObj(i -> prefix + i).collect(joining(" "));
    }

    private void meeting(Method method, int score) {
        String id = InMeetings.create(people, InMeetings.among(people, 3).withMethod(method));
        InMeetings.answerAll(people, id, "1 2 3", "2 1 3");
        meetings.put(id, Map.of("score", score, "winner", 2));
    }

    private void run(String protocol, Map<String, String> parameters, String inputs, String result) {
        List<List<String>> lines = Stream.of(inputs.split("\\|", -1))
                .map(input -> List.of(input.split(" ", -1)))
                .toList();
        List<Client> parties = lines.size() == 2 ? List.of(people.get(0), people.get(2)) : people;
        runs.put(World.startAndJoin(protocol, parameters, parties, lines), Cli.parse(result));
    }

    private void program(String text, String result) {
        Source source = Source.read("main.l1", text, name -> "");
        Input consent = new Consent(Source.digest(source.bundle()), Map.of()).toInput();
        String id = people.get(0)
                .runs()
                .start("l1", World.emails("p3"), OptionalInt.of(2), Map.of("source", source.bundle()), consent)
                .id();
        people.get(2).runs().join(id, consent);
        runs.put(id, Cli.parse(result));
    }

    /** One call of every operation, with its answer. */
    private static List<String> converse(Session session) {
        UserId me = session.person().id();
        Bytes nonce = Bytes.random(16);
        ChannelId channel = ChannelId.of(me, nonce);
        Bytes content = Bytes.random(40);
        SignedHeader opening = SignedHeader.sign(
                new EntryHeader(
                        channel,
                        me,
                        "open",
                        0,
                        SignedHeader.NO_HISTORY,
                        Body.of(content),
                        Body.NONE,
                        Optional.empty(),
                        Optional.of(new Change.Open(nonce, List.of()))),
                session.secrets().signing());
        SigningKey linkKey = new SigningKey(nonce);
        SignedHeader invitation = SignedHeader.sign(
                new EntryHeader(
                        channel,
                        me,
                        "link",
                        1,
                        opening.extend(SignedHeader.NO_HISTORY),
                        Body.NONE,
                        Body.NONE,
                        Optional.empty(),
                        Optional.of(new Change.Invite(Optional.of(
                                new LinkEndorsement(linkKey.publicKey(), List.of(), Optional.of(content)))))),
                session.secrets().signing());
        long generation = session.relay().call(new RelayRequest.GetGeneration());
        UserId other = session.lookUpUnpinned(new Email(World.email("p2")))
                .orElseThrow()
                .person()
                .id();
        TlsKey tlsKeys = Identity.in(session.vault())
                .flatMap(Identity::credentials)
                .orElseThrow()
                .key();
        List<Request<?>> requests = List.of(
                new RelayRequest.Append(opening, List.of(content), Optional.of(0L), Optional.of(generation)),
                new RelayRequest.Read(channel, 0),
                new RelayRequest.PutChunk(channel, content),
                new RelayRequest.GetChunk(channel, content.sha256()),
                new RelayRequest.Lacking(channel, List.of(nonce.sha256())),
                new RelayRequest.ListChannels(Optional.empty()),
                new RelayRequest.SetState(channel, new RunState(1, "step", List.of(me), false)),
                new RelayRequest.TakeTurn(channel, "step", Duration.ZERO),
                new RelayRequest.EndTurn(channel, "step"),
                new RelayRequest.Watch(List.of(other)),
                new RelayRequest.GetGeneration(),
                new RelayRequest.FindEnded(List.of(other)),
                new RelayRequest.PutBack(
                        new Entry(1, Instant.EPOCH, opening, List.of(content)), session.certificate(), generation),
                new RelayRequest.Append(invitation, List.of(), Optional.of(1L)),
                new RelayRequest.GetPreview(channel, LinkEndorsement.previewPass(linkKey, channel)),
                new KeyserverRequest.Register(
                        SigningRequest.create(Subject.user(session.person()), tlsKeys),
                        Bytes.EMPTY,
                        Optional.empty(),
                        true),
                new KeyserverRequest.GetRelays(),
                new KeyserverRequest.GetAppUrl(),
                new KeyserverRequest.PlanMail(
                        KeyserverRequest.PlanMail.topicOf(channel),
                        generation,
                        1,
                        true,
                        List.of(new MailNotice(MailNotice.Kind.NEEDED, 0, Optional.of(Instant.EPOCH), List.of(other))),
                        Optional.of("en")),
                new KeyserverRequest.WantMail(true),
                new KeyserverRequest.GetAccount(),
                new KeyserverRequest.Rename(session.person().name()),
                new KeyserverRequest.GetRevocations(0),
                new KeyserverRequest.CountRevocations(),
                new KeyserverRequest.ReturnRevocations(
                        session.keyserver().call(new KeyserverRequest.GetRevocations(0))),
                new KeyserverRequest.GetRevokedRelays(),
                new KeyserverRequest.LookUp(new Email(World.email("p2"))),
                new KeyserverRequest.GetShare(channel, "run", "elgamal", 256, 2, List.of(me, other), 1),
                new KeyserverRequest.IssueToken(),
                KeyserverRequest.LimitToken.to(nonce, List.of(session.person().email())),
                new KeyserverRequest.GetSuccession(session.certificate()),
                new KeyserverRequest.WithdrawToken(nonce),
                new KeyserverRequest.DeleteAccount());
        assertThat(requests)
                .map(Request::operation)
                .containsAll(RelayRequest.OPERATIONS)
                .containsAll(KeyserverRequest.OPERATIONS);
        List<String> lines = new ArrayList<>();
        for (Request<?> request : requests) {
            String server = request instanceof RelayRequest ? "relay" : "keyserver";
            Fields answer = new RawCall(request.operation(), request.arguments()).sendTo(server, session);
            lines.add(String.join(
                    " ",
                    server,
                    hex(new Frame.Call(1, request.operation(), request.arguments())),
                    hex(new Frame.Success(1, answer))));
        }
        lines.add("push " + hex(new Frame.Notice(new Push.News(channel, 1).toFields())));
        lines.add("push " + hex(new Frame.Notice(new Push.Presence(other, true).toFields())));
        Stream.of(Refusal.Code.values())
                .forEach(code -> lines.add("error " + hex(new Frame.Failure(1, new Refusal(code, code.name())))));
        return lines;
    }

    private static String hex(Frame frame) {
        return frame.toFields().encode().hex();
    }

    private static void dumpMongo(Path relay, Path copy, Path out) throws IOException {
        Mongo mongo = Tools.newDatabase();
        RelayAdmin.copyTo(StoreLocation.in(relay), copy);
        RelayAdmin.moveToMongo(copy, mongo);
        JsonWriterSettings exact =
                JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build();
        try (MongoClient client = MongoClients.create(mongo.settings())) {
            MongoDatabase database = client.getDatabase(new ConnectionString(mongo.uri()).getDatabase());
            for (String name : database.listCollectionNames()) {
                Files.write(
                        out.resolve(name), database.getCollection(name).find().map(each -> each.toJson(exact)));
            }
            database.drop();
        }
    }

    static void pack(Path folder, Path file) throws IOException {
        try (Stream<Path> files = Files.walk(folder);
                ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Path each : files.filter(Files::isRegularFile).sorted().toList()) {
                zip.putNextEntry(new ZipEntry(folder.relativize(each).toString().replace('\\', '/')));
                Files.copy(each, zip);
            }
        }
    }
}
