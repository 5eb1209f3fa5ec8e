package org.parley.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.parley.api.Input;
import org.parley.client.Client;
import org.parley.client.account.internal.Identity;
import org.parley.client.channel.internal.Channel;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.internal.FileBlobStore;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.RunState;
import org.parley.wire.spi.pki.SigningRequest;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.TlsKey;
import org.parley.wire.spi.rpc.EntryPage;
import org.parley.wire.spi.rpc.Frame;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.Registration;
import org.parley.wire.spi.rpc.RelayRequest;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.WebChallenge;

class FuzzTest extends InMeetings {
    @ParameterizedTest
    @EnumSource
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void aDecoderOnlyEverRefuses(Decoders.Kind kind, @TempDir Path folder) throws Exception {
        Fuzzer.findsNothing(Decoders.class, seeds(kind).map(Bytes::toArray).toList(), folder, kind.name());
    }

    /** What a real meeting and a real run have sent and stored. */
    private Stream<Bytes> seeds(Decoders.Kind kind) throws IOException {
        List<Client> people = people(3);
        String id = create(people, among(people, 2).withDeadline(slots(1).get(0).start()));
        answer(people.get(0), id, "1");
        String run = people.get(0)
                .runs()
                .start("mr-sb", World.emails("p2", "p3"), OptionalInt.empty(), Map.of("colluders", "1"), Input.of("a"))
                .id();
        Channel channel = unchecked("p1", id);
        List<Entry> entries = RelayStore.entries(world, id);
        Vault vault = Vault.open(FileBlobStore.in(world.folder.resolve("p1")), KeyGuard.none());
        String link = people.get(0).meetings().invitation(id).link();
        String personal = people.get(0).account().personalLink();
        return switch (kind) {
            case FRAME ->
                frames(entries, Identity.in(vault).orElseThrow().registration())
                        .map(frame -> frame.toFields().encode());
            case MESSAGE ->
                Stream.of(
                                entries.stream().map(entry -> entry.signed().encoded()),
                                entries.stream().flatMap(entry -> entry.attachments().stream()),
                                channel.log().posts().stream().map(channel::payload),
                                Stream.of(
                                        unchecked("p1", run).opening().encode(),
                                        channel.opening()
                                                .put("generation", 1)
                                                .put("shared", 1)
                                                .put("lostHead", 2)
                                                .put("phase", "open")
                                                .encode(),
                                        new Fields()
                                                .put("ranked", 0)
                                                .put("rows", Bytes.of(new byte[12]))
                                                .encode()))
                        .flatMap(some -> some);
            case LINK -> Stream.of(link, personal).flatMap(FuzzTest::formsOf);
            case VAULT ->
                Stream.of(
                        Bytes.of(Files.readAllBytes(world.folder.resolve("p1/vault/header"))),
                        vault.record("identity").orElseThrow().encode(),
                        Fields.version(1)
                                .put(
                                        "identity",
                                        new Fields().put("salt", Bytes.EMPTY).encode())
                                .encode());
        };
    }

    private static Stream<Bytes> formsOf(String link) {
        byte[] checked = Base64.getUrlDecoder().decode(link.substring(link.lastIndexOf('/') + 1));
        return Stream.of(
                Bytes.utf8("> " + link),
                Bytes.utf8(link.replace("parley://", "https://parley.example.org/%23")),
                Bytes.of(checked).slice(0, checked.length - 4));
    }

    private static Stream<Frame> frames(List<Entry> entries, Registration registration) {
        Entry first = entries.get(0);
        ChannelId channel = first.header().channel();
        List<UserId> users =
                first.header().change().orElseThrow().added(first.header().sender());
        RelayRequest.Read read = new RelayRequest.Read(channel, 0);
        Bytes nonce = Bytes.of(new byte[WebChallenge.NONCE_BYTES]);
        Stream<Request<?>> requests = Stream.of(
                read,
                new WebChallenge.Begin(nonce),
                new WebChallenge.Prove(
                        Optional.of(registration.certificate()),
                        TlsKey.generate().sign(nonce)),
                new RelayRequest.Append(first.signed(), List.of(), Optional.of(1L)),
                new RelayRequest.PutBack(entries.get(1), registration.certificate(), 1),
                new RelayRequest.SetState(channel, new RunState(1, "step", users, false)),
                new RelayRequest.TakeTurn(channel, "step", Duration.ZERO),
                new KeyserverRequest.GetShare(channel, "run", "elgamal", 256, 2, users, 1),
                new KeyserverRequest.LookUp(new Email("p1@example.org")),
                new KeyserverRequest.Register(
                        SigningRequest.create(
                                Subject.user(registration.certificate().person()), TlsKey.generate()),
                        Bytes.EMPTY));
        return Stream.concat(
                requests.map(request -> new Frame.Call(1, request.operation(), request.arguments())),
                Stream.of(
                        new Frame.Success(
                                1,
                                read.reply().write().apply(new EntryPage(entries.subList(1, 2), 2, Instant.EPOCH, 1))),
                        new Frame.Success(1, registration.toFields()),
                        new Frame.Success(
                                1,
                                new WebChallenge.Offer(nonce, registration.certificate(), registration.authority())
                                        .toFields()),
                        new Frame.Failure(1, Refusal.malformed("x")),
                        new Frame.Notice(new Push.News(channel, 1).toFields())));
    }
}
