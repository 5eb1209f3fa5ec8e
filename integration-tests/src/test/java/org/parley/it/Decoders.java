package org.parley.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.client.account.internal.Identity;
import org.parley.client.meeting.internal.MeetingEventCodec;
import org.parley.client.meeting.internal.state.MeetingResult;
import org.parley.client.vault.DamagedVaultException;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.internal.FileBlobStore;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.PersonalLink;
import org.parley.wire.spi.WebUrl;
import org.parley.wire.spi.log.SignedHeader;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.SigningRequest;
import org.parley.wire.spi.pki.TlsKey;
import org.parley.wire.spi.rpc.Frame;
import org.parley.wire.spi.rpc.FrameCodec;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.RelayRequest;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.WebChallenge;

/** Jazzer's target: what reads bytes from others. A decoder may refuse them in words, and may do nothing else. */
public final class Decoders {
    private static final String CLIENT = "org.parley.client.";

    private static final MeetingEventCodec MEETING_EVENTS =
            new MeetingEventCodec("UTC", Authority.create(Instant.EPOCH).certificate());
    private static final WebUrl PAGE = WebUrl.parse("https://parley.example.org");
    private static Kind chosen;

    enum Kind {
        FRAME,
        MESSAGE,
        LINK,
        VAULT
    }

    private Decoders() {}

    public static void fuzzerInitialize(String[] arguments) {
        chosen = Kind.valueOf(arguments[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        Consumer<byte[]> decoder = switch (chosen) {
            case FRAME -> Decoders::frame;
            case MESSAGE -> Decoders::message;
            case LINK -> Decoders::link;
            case VAULT -> Decoders::vault;
        };
        mayRefuse(() -> decoder.accept(input));
    }

    /** As a stream, and as one frame's content, since a mutation seldom keeps the length right. */
    private static void frame(byte[] input) {
        EmbeddedChannel stream = new EmbeddedChannel(new FrameCodec());
        try {
            stream.writeInbound(Unpooled.wrappedBuffer(input));
        } catch (DecoderException e) {
            if (FrameCodec.refusalIn(e).isEmpty()) {
                throw e;
            }
        } finally {
            stream.finishAndReleaseAll();
        }
        Frame frame = Frame.from(Fields.decode(Bytes.of(input)));
        if (frame instanceof Frame.Call call) {
            challenge(call.arguments());
            mayRefuse(() -> RelayRequest.parse(call.operation(), call.arguments()));
            if (KeyserverRequest.parse(call.operation(), call.arguments())
                    instanceof KeyserverRequest.Register register) {
                SigningRequest.parse(register.request());
            }
        } else if (frame instanceof Frame.Success success) {
            challenge(success.result());
            ChannelId any = new ChannelId(Bytes.of(new byte[ChannelId.LENGTH]));
            Stream.<Request<?>>of(
                            new RelayRequest.Read(any, 0),
                            new RelayRequest.ListChannels(Optional.empty()),
                            new RelayRequest.Watch(List.of()),
                            new RelayRequest.GetPreview(any, Bytes.EMPTY),
                            new KeyserverRequest.GetAppUrl(),
                            new KeyserverRequest.Register(Bytes.EMPTY, Bytes.EMPTY),
                            new KeyserverRequest.GetRevocations(0),
                            new KeyserverRequest.IssueToken())
                    .forEach(request -> mayRefuse(
                            () -> requireNonNull(request.reply().read().apply(success.result()))));
        } else if (frame instanceof Frame.Notice notice) {
            Push.from(notice.push());
        }
    }

    private static void message(byte[] input) {
        Bytes bytes = Bytes.of(input);
        mayRefuse(() -> SignedHeader.parse(bytes, Bytes.EMPTY));
        mayRefuse(() -> call("channel.internal.Envelope", "decode", bytes));
        mayRefuse(() -> call("channel.internal.Envelope$Content", "decode", bytes));
        Fields fields = Fields.decode(bytes);
        mayRefuse(() -> call("meeting.internal.MeetingFormats", "proposal", fields, new Email("p1@example.org")));
        mayRefuse(() -> call("meeting.internal.LinkTerms", "from", fields));
        mayRefuse(() -> MEETING_EVENTS.decode(fields));
        mayRefuse(() -> MeetingResult.from(fields, 3, 3));
        mayRefuse(() -> call("run.internal.RunTerms", "from", fields, 3));
    }

    /** As pasted text, and as the content of a link whose checksum is right. */
    private static void link(byte[] input) {
        String pasted = new String(input, UTF_8);
        mayRefuse(() -> Link.parse(pasted));
        mayRefuse(() -> PersonalLink.parse(pasted));
        mayRefuse(() -> WebUrl.parse(pasted));
        Bytes body = Bytes.of(input);
        // Most inputs end here, which saves finding the end of a link that holds no map.
        Fields.decode(body);
        String checked = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(
                        Bytes.concat(List.of(body, body.sha256().slice(0, 4))).toArray());
        mayRefuse(() -> {
            Link link = Link.parse("parley://join/" + checked);
            requireSame(link, Link.parse(link.textAt(PAGE)));
        });
        PersonalLink personal = PersonalLink.parse(PAGE + "/#me/" + checked);
        requireSame(personal, PersonalLink.parse(personal.text(Optional.empty())));
        TlsKey.fromSecret(personal.tlsSecret());
    }

    private static void requireSame(Object link, Object reread) {
        if (!link.equals(reread)) {
            throw new AssertionError("A link does not survive being written and read.");
        }
    }

    /** As either call of the challenge, and as the first answer. No signature that the fuzzer brings may fit. */
    private static void challenge(Fields fields) {
        WebChallenge.Begin begin = new WebChallenge.Begin(Bytes.random(WebChallenge.NONCE_BYTES));
        mayRefuse(() -> WebChallenge.Begin.from(fields));
        mayRefuse(() -> {
            WebChallenge.Offer offer = WebChallenge.Offer.from(fields);
            offer.certificate().issuedBy(offer.authority(), Role.RELAY);
        });
        mayRefuse(() -> {
            WebChallenge.Prove proof = WebChallenge.Prove.from(fields);
            proof.certificate().ifPresent(shown -> {
                WebChallenge.Offer offer = new WebChallenge.Offer(begin.nonce(), shown, shown);
                if (new WebChallenge.Transcript(PAGE.origin(), begin, offer, proof.certificate())
                        .isSignedBy(shown, proof.signature())) {
                    throw new AssertionError("A signature fits a challenge that it was not made for.");
                }
            });
        });
    }

    /** As the header's file, as a backup, and as what the identity's file holds once it is decrypted. */
    private static void vault(byte[] input) {
        try {
            Path home = Path.of(
                    System.getProperty("java.io.tmpdir"),
                    "parley-fuzz-" + ProcessHandle.current().pid());
            Files.write(Files.createDirectories(home.resolve("vault")).resolve("header"), input);
            mayRefuse(() -> Vault.open(FileBlobStore.in(home), KeyGuard.none()).record("identity"));
            Files.delete(home.resolve("vault/header"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        mayRefuse(() -> Identity.restore(input, "passphrase"));
        mayRefuse(() -> Identity.restore(
                ("Parley identity backup\n" + Base64.getEncoder().encodeToString(input)).getBytes(UTF_8),
                "passphrase"));
        ((Identity) call("account.internal.Identity", "from", Fields.decode(Bytes.of(input)))).person();
    }

    private static void mayRefuse(Runnable decoder) {
        try {
            decoder.run();
        } catch (Refusal | BadInputException | DamagedVaultException e) {
            requireNonNull(e.getMessage());
        }
    }

    /** These decoders are private to their packages. */
    private static Object call(String type, String name, Object... arguments) {
        try {
            Method method = Stream.of(Class.forName(CLIENT + type).getDeclaredMethods())
                    .filter(each -> each.getName().equals(name))
                    .findFirst()
                    .orElseThrow();
            method.setAccessible(true);
            return method.invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type, e);
        }
    }
}
