package org.parley.keyserver.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.wire.Refusal.Code.CODE_NEEDED;
import static org.parley.wire.Refusal.Code.FORBIDDEN;
import static org.parley.wire.Refusal.Code.MALFORMED;
import static org.parley.wire.Refusal.Code.TAKEN;
import static org.parley.wire.Refusal.Code.TOO_FAST;
import static org.parley.wire.Refusal.Code.UNAVAILABLE;

import jakarta.mail.MessagingException;
import java.io.IOException;
import java.lang.reflect.Member;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.parley.keyserver.spi.Admission;
import org.parley.keyserver.spi.Smtp;
import org.parley.server.spi.Limit;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Token;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.wiser.Wiser;
import org.subethamail.wiser.WiserMessage;

class AdmissionTest extends KeyserverFixture {
    private final Applicant ada = Applicant.named("ada");
    private final Wiser inbox = Wiser.create(SMTPServer.port(0)
            .bindAddress(InetAddress.getLoopbackAddress())
            .requireAuth()
            .authenticationHandlerFactory(new EasyAuthenticationHandlerFactory((user, password, context) -> {
                if (!user.equals("parley") || !password.equals("hunter2")) {
                    throw new LoginFailedException();
                }
            })));

    @BeforeEach
    void startMail() {
        inbox.start();
    }

    @AfterEach
    void stopMail() {
        inbox.stop();
    }

    private Optional<Smtp> smtp(String password) {
        return Optional.of(new Smtp(
                "smtp://127.0.0.1:" + inbox.getServer().getPortAllocated(),
                "Ruderklub Köln <parley@example.org>",
                Optional.of(new Smtp.Login("parley", password))));
    }

    private void admit(boolean open, Set<String> domains, Optional<Smtp> mail) {
        admission = new Admission(open, domains, mail);
        restart();
    }

    private String askForCode(Applicant applicant) throws IOException, MessagingException {
        assertRefused(() -> anonymously(applicant.with(link.secret())), CODE_NEEDED, "has been mailed");
        WiserMessage mail = inbox.getMessages().get(inbox.getMessages().size() - 1);
        assertThat(mail.getEnvelopeReceiver())
                .isEqualTo(applicant.person().email().address());
        return ((String) mail.getMimeMessage().getContent()).replaceFirst("(?s)Your code is (\\d{4} \\d{4}).*", "$1");
    }

    private Person register(Applicant applicant, String code) {
        return anonymously(new KeyserverRequest.Register(
                        applicant.with(link.secret()).request(), link.secret(), Optional.of(code), false))
                .certificate()
                .person();
    }

    private Person renew(Applicant applicant) {
        return anonymously(new KeyserverRequest.Register(
                        applicant.with(Bytes.EMPTY).request(), Bytes.EMPTY, Optional.empty(), true))
                .certificate()
                .person();
    }

    @Test
    void theMailedCodeConfirmsAnAddressAcrossARestartAndForGood() throws Exception {
        admit(false, Set.of(), smtp("hunter2"));
        String code = askForCode(ada);
        assertThat(askForCode(ada)).isEqualTo(code);
        restart();

        assertThat(register(ada, " " + code + "\u00A0").confirmed()).isTrue();
        assertThat(renew(ada).confirmed()).isTrue();
        assertThat(inbox.getMessages()).hasSize(1);
    }

    @Test
    void aCodeServesOnlyTheKeysThatAskedForItAndOnlyForAWhile() throws Exception {
        admit(false, Set.of(), smtp("hunter2"));
        String code = askForCode(ada);

        assertRefused(() -> register(Applicant.named("ada"), code), CODE_NEEDED, "Register again");
        clock.advance(MailedCodes.LIFE);
        assertRefused(() -> register(ada, code), CODE_NEEDED, "expired");
    }

    @Test
    void guessingEndsTheCodeAndAskingAgainEndsTheMails() throws Exception {
        site = site.with(Limit.CODES_PER_HOUR, 2);
        admit(false, Set.of(), smtp("hunter2"));
        String code = askForCode(ada);
        for (int i = 0; i < MailedCodes.GUESSES; i++) {
            assertRefused(() -> register(ada, "wrong"), CODE_NEEDED, "not the code");
        }

        assertRefused(() -> register(ada, code), CODE_NEEDED, "too often");
        String second = askForCode(ada);
        assertRefused(() -> anonymously(Applicant.named("ada").with(link.secret())), TOO_FAST, "2 codes an hour");
        assertThat(register(ada, second).confirmed()).isTrue();
    }

    @Test
    void withoutMailAnAddressIsUnconfirmedWhateverTheRequestClaimsUntilItsOwnerConfirmsIt() throws Exception {
        Applicant boasting = new Applicant(ada.person().withConfirmed(true), ada.tlsKeys(), ada.sealingKey());
        assertThat(anonymously(boasting.with(link.secret()))
                        .certificate()
                        .person()
                        .confirmed())
                .isFalse();
        admit(false, Set.of(), smtp("hunter2"));

        assertThat(renew(boasting).confirmed()).isFalse();
        assertThat(inbox.getMessages()).isEmpty();
        assertThat(register(ada, askForCode(ada)).confirmed()).isTrue();
    }

    @Test
    void aStrangerGetsNoMailAndCannotSkipTheCodeByCallingItARenewal() {
        admit(false, Set.of(), smtp("hunter2"));
        assertRefused(() -> anonymously(ada.with(Bytes.random(16))), FORBIDDEN, "not valid here");
        assertThat(inbox.getMessages()).isEmpty();

        admit(true, Set.of(), smtp("hunter2"));
        assertRefused(() -> renew(ada), CODE_NEEDED, "has been mailed");
    }

    @Test
    void thatAnAddressIsTakenIsToldOnlyToItsOwner() throws Exception {
        admit(true, Set.of(), smtp("hunter2"));
        Applicant first = Applicant.named("ada");
        register(first, askForCode(first));
        String code = askForCode(ada);

        assertRefused(() -> register(ada, code), TAKEN, "registered already");
    }

    @Test
    void aMailedCodeWinsOverEveryAccountThatOnlyClaimsTheAddress() throws Exception {
        Member squatter = new Member("ada");
        Member ben = new Member("ben");
        Applicant claimant = Applicant.named("ada");
        anonymously(claimant.with(ben.call(new KeyserverRequest.IssueToken()).secret()));
        admit(false, Set.of(), smtp("hunter2"));

        Person owner = register(ada, askForCode(ada));

        assertThat(ben.call(new KeyserverRequest.LookUp(owner.email()))
                        .orElseThrow()
                        .person())
                .isEqualTo(owner);
        assertRefused(() -> renew(squatter.keys), Refusal.Code.REVOKED, "revoked");
        assertRefused(() -> renew(claimant), Refusal.Code.REVOKED, "revoked");
    }

    @Test
    void aClaimantGetsTheAddressOnlyOnceItsHolderHasGone() {
        Member squatter = new Member("ada");
        Member ben = new Member("ben");
        KeyserverRequest.LookUp lookUp =
                new KeyserverRequest.LookUp(ada.person().email());
        anonymously(ada.with(ben.call(new KeyserverRequest.IssueToken()).secret()));
        assertThat(ben.call(lookUp).orElseThrow().person().id()).isEqualTo(squatter.id());

        Certificate old = ben.call(lookUp).orElseThrow();
        clock.advance(Duration.ofSeconds(1));
        squatter.call(new KeyserverRequest.DeleteAccount());
        renew(ada);

        assertThat(ben.call(lookUp).orElseThrow().person()).isEqualTo(ada.person());
        // Its seats and roles are for an organiser to give, since the claimant may as well be the impostor.
        assertThat(ben.call(new KeyserverRequest.GetSuccession(old))
                        .orElseThrow()
                        .successor())
                .isEmpty();
    }

    @Test
    void aLimitedTokenRegistersOnlyItsGuestsAndOnlyItsIssuerLimitsIt() {
        Member ben = new Member("ben");
        Bytes token = ben.call(new KeyserverRequest.IssueToken()).secret();
        Applicant eve = Applicant.named("eve");
        ben.call(KeyserverRequest.LimitToken.to(token, List.of(ada.person().email())));
        new Member("cy")
                .call(KeyserverRequest.LimitToken.to(token, List.of(eve.person().email())));

        assertRefused(() -> anonymously(eve.with(token)), Refusal.Code.NOT_INVITED, "only those who were invited");
        assertThat(anonymously(ada.with(token)).certificate().person()).isEqualTo(ada.person());
    }

    @Test
    void aMailServerThatRefusesStopsNewcomersOnly() {
        Member ben = new Member("ben");
        admit(false, Set.of(), smtp("wrong"));

        assertRefused(() -> anonymously(ada.with(link.secret())), UNAVAILABLE, "cannot send mail");
        assertThat(ben.call(new KeyserverRequest.GetRelays())).isEqualTo(RELAYS);
    }

    @Test
    void openRegistrationNeedsNoSecret() {
        admit(true, Set.of(), Optional.empty());

        assertThat(anonymously(ada.with(Bytes.EMPTY)).certificate().person()).isEqualTo(ada.person());
    }

    @Test
    void domainsHoldForEveryLinkAndAreMatchedWhole() {
        Token token = new Member("ben").call(new KeyserverRequest.IssueToken());
        admit(false, Set.of("ample.org", "org"), Optional.empty());
        for (Bytes secret : List.of(link.secret(), token.secret())) {
            assertRefused(() -> anonymously(ada.with(secret)), FORBIDDEN, "only addresses at ample.org, org");
        }

        admit(false, Set.of(" @Example.ORG"), Optional.empty());
        assertThat(anonymously(ada.with(token.secret())).certificate().person()).isEqualTo(ada.person());
        assertRefused(
                () -> new Admission(true, Set.of("example.org"), Optional.empty()), MALFORMED, "needs a mail server");
    }

    @Test
    void registrationsLookUpsAndKeysHaveTheirRates() {
        site = site.with(Limit.REGISTRATIONS_PER_HOUR, 2)
                .with(Limit.LOOK_UPS_PER_HOUR, 1)
                .with(Limit.KEYS_PER_HOUR, 1);
        restart();
        Member ben = new Member("ben");
        Member cy = new Member("cy");
        Function<String, KeyserverRequest.GetShare> key = run -> new KeyserverRequest.GetShare(
                new ChannelId(Bytes.of(new byte[ChannelId.LENGTH])),
                run,
                "elgamal",
                256,
                2,
                List.of(ben.id(), cy.id()),
                1);
        KeyserverRequest.LookUp lookUp =
                new KeyserverRequest.LookUp(cy.keys.person().email());
        Bytes share = ben.call(key.apply("first"));
        ben.call(lookUp);

        assertRefused(() -> new Member("di"), TOO_FAST, "2 attempts an hour to register");
        assertRefused(() -> ben.call(lookUp), TOO_FAST, "1 look-ups an hour");
        assertRefused(() -> ben.call(key.apply("second")), TOO_FAST, "1 keys an hour");
        assertThat(ben.call(key.apply("first"))).isEqualTo(share);
        assertThat(cy.call(lookUp)).isPresent();
    }
}
