package org.parley.keyserver.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.parley.wire.Refusal.Code.FORBIDDEN;
import static org.parley.wire.Refusal.Code.NOT_FOUND;
import static org.parley.wire.Refusal.Code.REVOKED;
import static org.parley.wire.Refusal.Code.TAKEN;
import static org.parley.wire.Refusal.Code.UNTRUSTED;

import java.lang.reflect.Member;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.parley.keyserver.spi.KeyserverAdmin;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Revocations;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.SigningRequest;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.TlsKey;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.TlsConnection;
import org.parley.wire.spi.rpc.Token;

class AdminTest extends KeyserverFixture {
    private static final Email ADA = new Email("ada@example.org");

    private KeyserverAdmin admin;
    private Member ada;

    @BeforeEach
    void open() {
        admin = KeyserverAdmin.open(data, clock);
        ada = new Member("ada");
    }

    @AfterEach
    void close() {
        admin.close();
    }

    private Revocations revokedAfter(long number) {
        return anonymously(new KeyserverRequest.GetRevocations(number)).following(number, ada.credentials.authority());
    }

    @Test
    void revokingCutsConnectionsEndsLinksAndBlocksTheAddress() {
        Token token = ada.call(new KeyserverRequest.IssueToken());
        TlsConnection open = connect(Optional.of(ada.credentials));

        admin.revoke(ADA);

        await().atMost(Duration.ofMinutes(1)).until(() -> !open.isOpen());
        assertRefused(() -> ada.call(new Request.Ping()), REVOKED, "revoked");
        assertRefused(() -> anonymously(ada.keys.with(link.secret())), REVOKED, "revoked");
        assertRefused(
                () -> anonymously(Applicant.named("ada").with(link.secret())), FORBIDDEN, "operator has made for it");
        assertRefused(() -> anonymously(Applicant.named("ben").with(token.secret())), FORBIDDEN, "withdrawn");
        assertThat(admin.members()).isEmpty();
        assertThat(admin.held()).containsExactly(ADA);
        assertRefused(() -> admin.revoke(new Email("typo@example.org")), NOT_FOUND, "Nobody is registered");
    }

    @Test
    void aReadmissionLinkRegistersItsAddressOnceAndInTime() {
        Link lapsed = admin.readmit(ADA);
        clock.advance(KeyserverAdmin.READMISSION_LIFE);
        Applicant again = Applicant.named("ada");
        assertRefused(() -> anonymously(again.with(lapsed.secret())), FORBIDDEN, "expired");
        Link fresh = admin.readmit(ADA);

        assertRefused(() -> anonymously(Applicant.named("ben").with(fresh.secret())), FORBIDDEN, "not valid here");
        anonymously(again.with(fresh.secret()));
        assertRefused(() -> anonymously(Applicant.named("ada").with(fresh.secret())), FORBIDDEN, "not valid here");
        assertThat(admin.members()).map(KeyserverAdmin.Member::person).containsExactly(again.person());
        assertThat(revokedAfter(0).users()).containsExactly(ada.id());
    }

    @Test
    void theListIsNumberedAndSignedSoThatNoPageCanBeChangedOrLeftOut() {
        Member ben = new Member("ben");
        admin.revoke(ADA);
        Revocations first = revokedAfter(0);
        ben.call(new KeyserverRequest.DeleteAccount());
        Revocations second = revokedAfter(first.upTo());
        Certificate authority = ada.credentials.authority();

        assertThat(second.users()).containsExactly(ben.id());
        assertThat(revokedAfter(second.upTo()).users()).isEmpty();
        assertRefused(() -> second.following(0, authority), UNTRUSTED, "revocation list");
        assertRefused(
                () -> new Revocations(0, first.upTo(), List.of(), first.signature()).following(0, authority),
                UNTRUSTED,
                "revocation list");
    }

    @Test
    void rotatingEndsTheOldSecretAtOnceAndNothingElse() {
        Token token = ada.call(new KeyserverRequest.IssueToken());

        Link fresh = admin.rotateJoinSecret();

        assertRefused(() -> new Member("ben"), FORBIDDEN, "not valid here");
        anonymously(Applicant.named("ben").with(fresh.secret()));
        anonymously(Applicant.named("cy").with(token.secret()));
        assertThat(admin.members()).hasSize(3);
        assertThat(fresh.relays()).isEqualTo(RELAYS);
    }

    @Test
    void rotatingTheRelaysSecretEndsRenewalForThoseWithoutTheNewLink() {
        Bytes request = SigningRequest.create(Subject.service(Role.RELAY), TlsKey.generate());
        Bytes old = keyserver.enrolmentLink().secret();
        anonymously(new KeyserverRequest.Register(request, old));

        Link fresh = admin.rotateEnrolmentSecret();

        assertRefused(() -> anonymously(new KeyserverRequest.Register(request, old)), FORBIDDEN, "enrolment link");
        assertThat(anonymously(new KeyserverRequest.Register(request, fresh.secret()))
                        .certificate()
                        .role())
                .isEqualTo(Role.RELAY);
    }

    @Test
    void afterARestoreACertificateBringsItsYoungerAccountBack(@TempDir Path elsewhere) {
        admin.copyTo(elsewhere.resolve("copy"));
        Member ben = new Member("ben");
        KeyserverRequest.LookUp forBen =
                new KeyserverRequest.LookUp(ben.keys.person().email());
        assertRefused(() -> KeyserverAdmin.requireVacant(data), TAKEN, "overwrites nothing");
        data = elsewhere.resolve("restored");
        KeyserverAdmin.restore(elsewhere.resolve("copy"), data, clock);
        restart();
        assertThat(ada.call(forBen)).isEmpty();

        ben.call(new KeyserverRequest.GetRelays());

        assertThat(ada.call(forBen).orElseThrow().person()).isEqualTo(ben.keys.person());
    }
}
