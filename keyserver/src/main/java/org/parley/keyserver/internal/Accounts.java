package org.parley.keyserver.internal;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Email;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.pki.Certificate;
import org.parley.wire.internal.pki.Person;
import org.parley.wire.internal.pki.SealingKey;
import org.parley.wire.internal.pki.SigningRequest;
import org.parley.wire.internal.rpc.Registration;
import org.parley.wire.internal.rpc.Token;

/** Who gets a certificate, and the tokens with which users let others in. */
final class Accounts {
    static final Duration TOKEN_LIFE = Duration.ofDays(90);
    static final int TOKENS_PER_ACCOUNT = 1000;

    private final Store store;
    private final Secrets secrets;
    private final Clock clock;
    private final Optional<String> appUrl;

    Accounts(Store store, Secrets secrets, Clock clock, Optional<String> appUrl) {
        this.store = store;
        this.secrets = secrets;
        this.clock = clock;
        this.appUrl = appUrl;
    }

    Registration register(SigningRequest request, Bytes secret) {
        Certificate certificate = switch (request.subject().role()) {
            case USER -> registerUser(request, secret);
            case RELAY -> registerRelay(request, secret);
            case KEYSERVER, AUTHORITY -> throw forbidden("Only users and relays can register.");
        };
        return new Registration(certificate, secrets.authority().certificate(), store.relayAddresses());
    }

    private Certificate registerUser(SigningRequest request, Bytes secret) {
        Person person = request.subject().person().orElseThrow();
        admit(person, secret);
        // A key that nothing can be sealed to would fail every deal that names this account.
        SealingKey.seal(person.sealingKey(), Bytes.EMPTY, Bytes.EMPTY);
        Certificate certificate = issue(request);
        store.transaction(() -> {
            // Again, now that nobody else can take the address or delete the account.
            admit(person, secret);
            store.saveAccount(certificate);
        });
        return certificate;
    }

    /** The secret comes before the address, so that strangers cannot find out who is registered. */
    private void admit(Person person, Bytes secret) {
        if (store.account(person.id()).isPresent()) {
            requireActive(person.id());
        } else if (!secret.equals(secrets.join())
                && store.expiryOf(secret).filter(clock.instant()::isBefore).isEmpty()) {
            throw forbidden("This link has expired, has been withdrawn or is not valid here. Ask for a new one.");
        } else if (store.certificateOf(person.email()).isPresent()) {
            throw new Refusal(
                    Refusal.Code.TAKEN,
                    "This e-mail address is registered already. If that was you, restore that identity from its backup, or delete the account on the device that has it. Otherwise use another address.");
        }
    }

    private Certificate registerRelay(SigningRequest request, Bytes secret) {
        if (!store.hasRelay(request.key())) {
            if (!secret.equals(secrets.enrolment())) {
                throw forbidden("A relay needs this keyserver's enrolment link, which is not the link for users.");
            }
            store.addRelay(request.key());
        }
        return issue(request);
    }

    private Certificate issue(SigningRequest request) {
        return secrets.authority().issue(request.subject(), request.key(), clock.instant());
    }

    /** A certificate outlives its account, so it is not enough. */
    void requireActive(UserId user) {
        Store.Account account = store.account(user)
                .orElseThrow(() -> forbidden("This keyserver does not know your account. Register again."));
        if (account.isDeleted()) {
            throw forbidden("This account has been deleted.");
        }
    }

    Optional<Certificate> lookUp(Email email) {
        return store.certificateOf(email);
    }

    Token issueToken(UserId issuer) {
        Instant now = Instant.ofEpochMilli(clock.millis());
        Token token = new Token(Bytes.random(Secrets.SECRET_BYTES), now.plus(TOKEN_LIFE), appUrl);
        store.transaction(() -> {
            requireActive(issuer);
            store.removeExpiredTokens(issuer, now);
            if (store.countTokens(issuer) >= TOKENS_PER_ACCOUNT) {
                throw new Refusal(
                        Refusal.Code.TOO_LARGE,
                        "An account has at most " + TOKENS_PER_ACCOUNT + " valid links. Withdraw some first.");
            }
            store.addToken(token.secret(), issuer, token.expiry());
        });
        return token;
    }

    void withdrawToken(UserId issuer, Bytes token) {
        store.removeToken(token, issuer);
    }

    void delete(UserId user) {
        store.deleteAccount(user);
    }

    private static Refusal forbidden(String why) {
        return new Refusal(Refusal.Code.FORBIDDEN, why);
    }
}
