package org.parley.keyserver.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Member;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.parley.keyserver.spi.Admission;
import org.parley.keyserver.spi.Keyserver;
import org.parley.keyserver.spi.MeetingMail;
import org.parley.keyserver.spi.Smtp;
import org.parley.server.spi.Limit;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.MailNotice;
import org.parley.wire.spi.rpc.MailNotice.Kind;
import org.parley.wire.spi.rpc.Registration;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.TlsConnection;
import org.subethamail.smtp.MessageHandler;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.server.SMTPServer;

/** Mail about meetings, from a plan to a real mail server. */
class MailQueueTest extends KeyserverFixture {
    private static final Bytes TOPIC = Bytes.random(32);

    private final List<Mail> inbox = new CopyOnWriteArrayList<>();
    private final List<String> tries = new CopyOnWriteArrayList<>();
    private final Map<String, RejectException> refusals = new ConcurrentHashMap<>();
    private final SMTPServer server = SMTPServer.port(0)
            .bindAddress(InetAddress.getLoopbackAddress())
            .messageHandlerFactory(context -> new Delivery())
            .build();

    private Member unconfirmed;
    private Reader ada;
    private Reader ben;

    private record Mail(String to, String subject, String text, MimeMessage message) {}

    private final class Delivery implements MessageHandler {
        private String to;

        @Override
        public void from(String sender) {}

        @Override
        public void recipient(String recipient) throws RejectException {
            to = recipient.replace("@example.org", "");
            RejectException refusal = refusals.get(to);
            tries.add(to);
            if (refusal != null) {
                throw refusal;
            }
        }

        @Override
        public String data(InputStream data) throws IOException {
            try {
                MimeMessage message = new MimeMessage(null, new ByteArrayInputStream(data.readAllBytes()));
                inbox.add(new Mail(to, message.getSubject(), (String) message.getContent(), message));
                return null;
            } catch (MessagingException e) {
                throw new IOException(e);
            }
        }

        @Override
        public void done() {}
    }

    /** Someone who has confirmed their address. */
    private final class Reader {
        final UserId id;
        final Credentials credentials;

        Reader(String name, String language) {
            Applicant keys = Applicant.named(name);
            Bytes request = keys.with(link.secret()).request();
            assertRefused(() -> anonymously(keys.with(link.secret())), Refusal.Code.CODE_NEEDED, "code");
            String code = inbox.remove(inbox.size() - 1).text().replaceFirst("(?s)\\D*([\\d ]+).*", "$1");
            tries.clear();
            Registration registration = anonymously(new KeyserverRequest.Register(
                    request, link.secret(), Optional.of(code), false, Optional.of(language)));
            id = keys.person().id();
            credentials = new Credentials(keys.tlsKeys(), registration.certificate(), registration.authority());
        }

        <R> R call(Request<R> request) {
            try (TlsConnection connection = connect(Optional.of(credentials))) {
                return connection.call(request);
            }
        }

        void plan(long asOf, MailNotice... notices) {
            call(new KeyserverRequest.PlanMail(TOPIC, 1, asOf, equals(ada), List.of(notices), Optional.empty()));
        }
    }

    @Override
    Keyserver.Settings settings(int poolSize, boolean allowInsecureKeys) {
        return super.settings(poolSize, allowInsecureKeys)
                .with(admission
                        .mail()
                        .map(smtp -> new MeetingMail(
                                smtp,
                                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                                Optional.empty(),
                                MeetingMail.DEFAULT_DELAY)));
    }

    @BeforeEach
    void setUpMail() {
        unconfirmed = new Member("una");
        server.start();
        admission = new Admission(
                false,
                Set.of(),
                Optional.of(new Smtp(
                        "smtp://127.0.0.1:" + server.getPortAllocated(), "parley@example.org", Optional.empty())));
        restart();
        ada = new Reader("ada", "en");
        ben = new Reader("ben", "de");
    }

    @AfterEach
    void stopMailServer() {
        server.stop();
    }

    private static MailNotice notice(Kind kind, long occasion, UserId... users) {
        return new MailNotice(kind, occasion, Optional.empty(), List.of(users));
    }

    /** All that has been sent once that time has passed. Mail goes out in order, so one more to Ada marks the end. */
    private List<Mail> sentAfter(Duration time) {
        clock.advance(time);
        ada.call(new KeyserverRequest.PlanMail(
                Bytes.random(32), 1, 1, false, List.of(notice(Kind.REMINDED, 0, ada.id)), Optional.empty()));
        await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(1))
                .until(() -> inbox.removeIf(mail -> mail.to().equals("ada")));
        List<Mail> sent = List.copyOf(inbox);
        inbox.clear();
        return sent;
    }

    @Test
    void onlyConfirmedAddressesAreMailedEachInTheirLanguageAndOnce() {
        Reader chloe = new Reader("chloe", "fr");
        MailNotice invited = notice(Kind.INVITED, 0, ben.id, chloe.id, unconfirmed.id(), new UserId(Bytes.random(20)));

        ada.plan(1, invited);
        ben.plan(1, invited);
        List<Mail> sent = sentAfter(Duration.ZERO);
        chloe.plan(2, invited);
        restart();

        assertThat(sent)
                .map(mail -> mail.to() + ": " + mail.subject())
                .containsExactlyInAnyOrder(
                        "ben: Sie sind zu einem Treffen eingeladen", "chloe: You are invited to a meeting");
        assertThat(sent).allSatisfy(mail -> assertThat(mail.text()).contains("ada@example.org"));
        assertThat(sentAfter(Duration.ofHours(1))).isEmpty();
        ada.plan(
                3,
                new MailNotice(
                        Kind.NEEDED, 1, Optional.of(clock.instant().plusSeconds(60)), List.of(unconfirmed.id())));
        assertThat(sentAfter(Duration.ofHours(1))).isEmpty();
    }

    @Test
    void aPlanFromEarlierInTheLogChangesNothingUnlessTheRelayWasRestored() {
        MailNotice needed = notice(Kind.NEEDED, 0, ben.id);
        ada.plan(5, needed);
        ben.plan(6);
        ada.plan(5, needed);
        assertThat(sentAfter(Duration.ofHours(1))).isEmpty();

        ada.call(new KeyserverRequest.PlanMail(TOPIC, 2, 5, true, List.of(needed), Optional.empty()));

        assertThat(sentAfter(Duration.ofHours(1))).map(Mail::to).containsExactly("ben");
    }

    @Test
    void aFailedSendIsTriedAgainAfterARestartButNotToAMailboxThatDoesNotExist() {
        Reader chloe = new Reader("chloe", "en");
        refusals.put("ben", new RejectException(450, "4.2.0 Greylisted"));
        refusals.put("chloe", new RejectException(550, "5.1.1 User unknown"));
        ada.plan(1, notice(Kind.INVITED, 0, ben.id, chloe.id));
        assertThat(sentAfter(Duration.ZERO)).isEmpty();
        assertThat(tries).contains("ben", "chloe");

        refusals.clear();
        restart();

        assertThat(sentAfter(Duration.ofMinutes(10))).map(Mail::to).containsExactly("ben");
    }

    @Test
    void mailThatCouldNotBeSentForDaysIsGivenUp() {
        refusals.put("ben", new RejectException(450, "4.2.0 Greylisted"));
        ada.plan(1, notice(Kind.INVITED, 0, ben.id));
        assertThat(sentAfter(Duration.ZERO)).isEmpty();

        clock.advance(Duration.ofDays(4));
        refusals.clear();

        assertThat(sentAfter(Duration.ZERO)).isEmpty();
    }

    @Test
    void pastTheLimitForOnePersonMailWaits() {
        site = site.with(Limit.NOTICES_PER_DAY, 2);
        restart();

        ada.plan(
                1,
                Stream.of(1, 2, 3)
                        .map(occasion -> notice(Kind.REMINDED, occasion, ben.id))
                        .toArray(MailNotice[]::new));

        assertThat(sentAfter(Duration.ZERO)).hasSize(2);
        assertThat(sentAfter(Duration.ofHours(13))).hasSize(1);
    }

    @Test
    void oneAccountCannotPlanMailWithoutEnd() {
        site = site.with(Limit.NOTICES_PLANNED_PER_DAY, 2);
        restart();

        assertRefused(
                () -> ben.plan(1, notice(Kind.INVITED, 1, ben.id), notice(Kind.INVITED, 2, ben.id)),
                Refusal.Code.TOO_FAST,
                "planned by one account");
        assertThat(sentAfter(Duration.ZERO)).isEmpty();
    }

    @Test
    void onePostUnsubscribesAndFollowingTheLinkDoesNot() throws Exception {
        ada.plan(1, notice(Kind.REMINDED, 1, ben.id));
        Mail mail = sentAfter(Duration.ZERO).get(0);
        String url = mail.message().getHeader("List-Unsubscribe", null).replaceAll("^<|>$", "");
        assertThat(mail.message().getHeader("List-Unsubscribe-Post")).containsExactly("List-Unsubscribe=One-Click");
        assertThat(mail.text()).contains(url);

        assertThat(fetch(url, "GET", "").body()).contains("Abbestellen");
        assertThat(fetch(url.substring(0, url.length() - 32) + "0".repeat(32), "POST", "")
                        .statusCode())
                .isEqualTo(404);
        ada.plan(2, notice(Kind.REMINDED, 2, ben.id));
        assertThat(sentAfter(Duration.ZERO)).hasSize(1);

        assertThat(fetch(url, "POST", "List-Unsubscribe=One-Click").statusCode())
                .isEqualTo(200);
        ada.plan(3, notice(Kind.REMINDED, 3, ben.id));
        assertThat(sentAfter(Duration.ZERO)).isEmpty();

        assertThat(fetch(url, "GET", "").body()).contains("value=\"Undo\"");
        fetch(url, "POST", "List-Unsubscribe=Undo");
        ada.plan(4, notice(Kind.REMINDED, 4, ben.id));
        assertThat(sentAfter(Duration.ZERO)).hasSize(1);

        ben.call(new KeyserverRequest.DeleteAccount());
        assertThat(fetch(url, "GET", "").statusCode()).isEqualTo(404);
    }

    @Test
    void theAddressForUnsubscribingMustBeHttps() {
        for (String url : List.of("http://example.org/u", "example.org", "https://example.org/u?x", "https://a b")) {
            assertRefused(
                    () -> new MeetingMail(
                            admission.mail().orElseThrow(),
                            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                            Optional.of(url),
                            Duration.ZERO),
                    Refusal.Code.MALFORMED,
                    "https://");
        }
    }

    @Test
    void germanHasEverySentence() {
        MailTexts english = MailTexts.in(Optional.empty());
        MailTexts german = MailTexts.in(Optional.of("de"));

        assertThat(english.sentences().keySet())
                .allSatisfy(key -> assertThat(german.get(key, "", "")).isNotEqualTo(english.get(key, "", "")));
    }

    private static HttpResponse<String> fetch(String url, String method, String body) throws Exception {
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create(url))
                                .method(method, HttpRequest.BodyPublishers.ofString(body))
                                .build(),
                        HttpResponse.BodyHandlers.ofString(UTF_8));
    }
}
