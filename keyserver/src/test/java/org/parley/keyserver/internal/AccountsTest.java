package org.parley.keyserver.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.wire.Refusal.Code.FORBIDDEN;
import static org.parley.wire.Refusal.Code.MALFORMED;
import static org.parley.wire.Refusal.Code.TAKEN;
import static org.parley.wire.Refusal.Code.UNTRUSTED;

import java.io.IOException;
import java.lang.reflect.Member;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.SigningRequest;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.TlsKey;
import org.parley.wire.spi.rpc.KeyserverRequest.DeleteAccount;
import org.parley.wire.spi.rpc.KeyserverRequest.IssueToken;
import org.parley.wire.spi.rpc.KeyserverRequest.LookUp;
import org.parley.wire.spi.rpc.KeyserverRequest.Register;
import org.parley.wire.spi.rpc.KeyserverRequest.WithdrawToken;
import org.parley.wire.spi.rpc.Registration;
import org.parley.wire.spi.rpc.Token;

class AccountsTest extends KeyserverFixture {
    private static final LookUp ADA = new LookUp(new Email("ada@example.org"));

    @Test
    void theJoinSecretGetsAUserACertificateAndTheRelaysAddresses() {
        Applicant ada = Applicant.named("ada");
        Registration registration = anonymously(ada.with(link.secret()));
        assertThat(registration.authority().fingerprint()).isEqualTo(link.authority());
        assertThat(registration
                        .certificate()
                        .issuedBy(registration.authority(), Role.USER)
                        .person())
                .isEqualTo(ada.person());
        assertThat(registration.relays()).isEqualTo(RELAYS);
        registration.certificate().requireValidAt(clock.instant().minus(Duration.ofHours(14)));
    }

    @Test
    void lookUpTakesACertificateAndTheExactAddress() {
        Member ada = new Member("ada");
        Member bob = new Member("bob");
        assertThat(bob.call(new LookUp(new Email(" Ada@Example.ORG"))).map(Certificate::person))
                .contains(ada.keys.person());
        for (String near : List.of("ad@example.org", "%@example.org", "ad_@example.org", "ada@example.or")) {
            assertThat(bob.call(new LookUp(new Email(near)))).isEmpty();
        }
        assertRefused(() -> anonymously(ADA), UNTRUSTED, "Register first");
    }

    @Test
    void aTakenAddressIsRevealedOnlyToThoseWithASecret() {
        Member ada = new Member("ada");
        assertRefused(() -> anonymously(Applicant.named("ada").with(Bytes.random(16))), FORBIDDEN, "Ask for a new one");
        assertRefused(() -> anonymously(Applicant.named("ada").with(link.secret())), TAKEN, "restore that identity");
        assertThat(ada.call(ADA).map(Certificate::person)).contains(ada.keys.person());
    }

    @Test
    void ofManyWhoRaceForAnAddressOneGetsIt() {
        List<CompletableFuture<String>> attempts = IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                                () -> anonymously(Applicant.named("ada").with(link.secret())),
                                task -> new Thread(task).start())
                        .handle((won, lost) -> lost == null
                                ? "won"
                                : ((Refusal) lost.getCause()).code().wireName()))
                .toList();
        assertThat(attempts.stream().map(CompletableFuture::join))
                .containsOnly("won", "taken")
                .containsOnlyOnce("won");
    }

    @Test
    void aLapsedCertificateIsRenewedByItsKeyAlone() {
        Member ada = new Member("ada");
        clock.advance(Duration.ofDays(400));
        assertRefused(() -> ada.call(ADA), UNTRUSTED, "lapsed");
        Registration renewed = anonymously(ada.keys.with(Bytes.EMPTY));
        assertThat(renewed.certificate().person()).isEqualTo(ada.keys.person());
        assertThat(renewed.certificate().dueForRenewal(clock.instant())).isFalse();
        assertThat(new Member("bob").call(ADA).map(Certificate::encoded))
                .contains(renewed.certificate().encoded());
    }

    @Test
    void eachSecretAdmitsOnlyItsOwnRole() {
        Bytes enrolment = keyserver.enrolmentLink().secret();
        Bytes token = new Member("ada").call(new IssueToken()).secret();
        Bytes relay = SigningRequest.create(Subject.service(Role.RELAY), TlsKey.generate());
        for (Bytes wrong : List.of(link.secret(), token, Bytes.EMPTY)) {
            assertRefused(() -> anonymously(new Register(relay, wrong)), FORBIDDEN, "enrolment link");
        }
        assertRefused(() -> anonymously(Applicant.named("bob").with(enrolment)), FORBIDDEN, "not valid");
        for (Role role : List.of(Role.KEYSERVER, Role.AUTHORITY)) {
            Bytes request = SigningRequest.create(Subject.service(role), TlsKey.generate());
            assertRefused(() -> anonymously(new Register(request, enrolment)), FORBIDDEN, "Only users and relays");
        }
        assertThat(anonymously(new Register(relay, enrolment)).certificate().role())
                .isEqualTo(Role.RELAY);
        assertThat(anonymously(new Register(relay, Bytes.EMPTY)).certificate().role())
                .isEqualTo(Role.RELAY);
    }

    @Test
    void aDamagedRequestAndAnUnusableSealingKeyAreRefused() {
        assertRefused(() -> anonymously(new Register(Bytes.utf8("hello"), link.secret())), MALFORMED, "PKCS #10");
        Applicant ada = Applicant.named("ada");
        Person zeroKey = Person.of(
                ada.person().email(),
                "Ada",
                ada.tlsKeys().publicKey(),
                ada.person().signingKey(),
                Bytes.of(new byte[32]));
        assertRefused(
                () -> anonymously(new Applicant(zeroKey, ada.tlsKeys(), ada.sealingKey()).with(link.secret())),
                MALFORMED,
                "sealing key");
    }

    @Test
    void aTokenAdmitsNewcomersForNinetyDaysAndIsNotStored() throws IOException {
        Token token = new Member("ada").call(new IssueToken());
        assertThat(token.appUrl()).contains("https://example.org/app");
        assertThat(everythingOnDisk()).contains("ada@example.org").doesNotContain(asText(token.secret()));
        clock.advance(Duration.ofDays(89));
        assertThat(anonymously(Applicant.named("bob").with(token.secret()))
                        .certificate()
                        .person()
                        .name())
                .isEqualTo("bob");
        clock.advance(Duration.ofDays(1));
        assertRefused(() -> anonymously(Applicant.named("cy").with(token.secret())), FORBIDDEN, "expired");
    }

    @Test
    void onlyItsIssuerWithdrawsAToken() {
        Member ada = new Member("ada");
        Bytes token = ada.call(new IssueToken()).secret();
        new Member("bob").call(new WithdrawToken(token));
        assertThat(anonymously(Applicant.named("cy").with(token)).certificate().role())
                .isEqualTo(Role.USER);
        ada.call(new WithdrawToken(token));
        assertRefused(() -> anonymously(Applicant.named("di").with(token)), FORBIDDEN, "withdrawn");
    }

    @Test
    void deletingAnAccountEndsItAndItsTokensAndFreesItsAddress() throws IOException {
        Member ada = new Member("ada");
        Bytes token = ada.call(new IssueToken()).secret();
        ada.call(new DeleteAccount());
        assertRefused(() -> ada.call(ADA), Refusal.Code.REVOKED, "deleted");
        assertRefused(() -> ada.call(new IssueToken()), Refusal.Code.REVOKED, "deleted");
        assertRefused(() -> anonymously(ada.keys.with(link.secret())), Refusal.Code.REVOKED, "deleted");
        assertRefused(() -> anonymously(Applicant.named("bob").with(token)), FORBIDDEN, "not valid");
        restart();
        assertThat(everythingOnDisk()).doesNotContain("ada@example.org");

        Member successor = new Member("ada");
        assertRefused(() -> ada.call(new DeleteAccount()), Refusal.Code.REVOKED, "deleted");
        assertThat(successor.call(ADA).map(Certificate::person)).contains(successor.keys.person());
    }

    @Test
    void theAuthorityItsSecretsAndItsAccountsSurviveARestart() {
        Member ada = new Member("ada");
        Bytes enrolment = keyserver.enrolmentLink().secret();
        restart();
        assertThat(anonymously(Applicant.named("bob").with(link.secret())).relays())
                .isEqualTo(RELAYS);
        assertThat(keyserver.enrolmentLink().secret()).isEqualTo(enrolment).isNotEqualTo(link.secret());
        assertThat(ada.call(ADA)).isPresent();
    }
}
