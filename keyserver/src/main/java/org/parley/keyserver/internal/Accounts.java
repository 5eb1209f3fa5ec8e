package org.parley.keyserver.internal;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.parley.server.spi.Limit;
import org.parley.server.spi.RateLimit;
import org.parley.server.spi.ServerContext;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.RefusalReason;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Token;

/** What registered users can do: look each other up, let others in with tokens, and leave. */
public final class Accounts {
    static final Duration TOKEN_LIFE = Duration.ofDays(90);
    static final int TOKENS_PER_ACCOUNT = 1000;

    private final KeyserverStore store;
    private final Clock clock;
    private final Optional<String> appUrl;
    private final RateLimit<UserId> lookUps;

    public Accounts(KeyserverStore store, ServerContext site, Optional<String> appUrl) {
        this.store = store;
        this.clock = site.clock();
        this.appUrl = appUrl;
        this.lookUps = new RateLimit<>(site, Limit.LOOK_UPS_PER_HOUR, Duration.ofHours(1));
    }

    /**
     * A certificate outlives its account, so it is not enough. One that this CA has issued for an unknown account is younger
     * than the backup that the store comes from, and brings the account back.
     */
    void requireActive(Certificate shown) {
        Person person = shown.person();
        Optional<KeyserverStore.Account> known = store.account(person.id()).map(KeyserverStore.Account::requireActive);
        if (known.isPresent()) {
            if (!known.get().listed()) {
                listIfAddressIsFree(person);
            }
            return;
        }
        store.transaction(() -> {
            if (store.account(person.id())
                    .map(KeyserverStore.Account::requireActive)
                    .isEmpty()) {
                // The address must have been free when this certificate was issued.
                store.releaseIfInDoubt(person.email());
                if (store.certificateOf(person.email()).isPresent() || store.isHeld(person.email())) {
                    throw RefusalReason.ACCOUNT_LOST.of(
                            new Refusal(
                                    Refusal.Code.FORBIDDEN,
                                    "This keyserver has lost your account, and your address is not free. Ask its operator to let you register again."));
                }
                store.saveAccount(shown, clock.instant());
            }
        });
    }

    private void listIfAddressIsFree(Person claimant) {
        store.transaction(() -> store.account(claimant.id())
                .flatMap(KeyserverStore.Account::certificate)
                .filter(certificate ->
                        store.certificateOf(claimant.email()).isEmpty() && !store.isHeld(claimant.email()))
                .ifPresent(certificate -> store.saveAccount(certificate, clock.instant())));
    }

    boolean limitToken(UserId issuer, KeyserverRequest.LimitToken request) {
        return store.limitToken(request.token(), issuer, request.guests());
    }

    Optional<Certificate> lookUp(UserId caller, Email email) {
        lookUps.spend(caller);
        return store.certificateOf(email);
    }

    Optional<String> appUrl() {
        return appUrl;
    }

    Token issueToken(Certificate shown) {
        UserId issuer = shown.person().id();
        Instant now = Instant.ofEpochMilli(clock.millis());
        Token token = new Token(Bytes.random(KeyserverStore.SECRET_BYTES), now.plus(TOKEN_LIFE), appUrl);
        store.transaction(() -> {
            requireActive(shown);
            store.removeExpiredTokens(issuer, now);
            if (store.countTokens(issuer) >= TOKENS_PER_ACCOUNT) {
                throw RefusalReason.TOO_MANY_LINKS.of(new Refusal(
                        Refusal.Code.TOO_LARGE,
                        "An account has at most " + TOKENS_PER_ACCOUNT + " valid links. Withdraw some first."));
            }
            store.addToken(token.secret(), issuer, token.expiry());
        });
        return token;
    }

    void withdrawToken(UserId issuer, Bytes token) {
        store.removeToken(token, issuer);
    }

    void delete(UserId user) {
        store.endAccount(user, clock.instant());
    }
}
