package org.parley.keyserver.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.parley.keyserver.spi.Admission;
import org.parley.server.spi.Limit;
import org.parley.server.spi.Monitor;
import org.parley.server.spi.Origin;
import org.parley.server.spi.RateLimit;
import org.parley.server.spi.ServerContext;
import org.parley.server.spi.Service;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.RefusalReason;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.RelayId;
import org.parley.wire.spi.pki.SealingKey;
import org.parley.wire.spi.pki.SigningRequest;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Registration;

/** Who gets a certificate. */
public final class Registry {
    private final KeyserverStore store;
    private final Subscribers subscribers;
    private final Authority authority;
    private final Admission admission;
    private final Optional<MailedCodes> codes;
    private final ServerContext site;
    private final RateLimit<Origin> attempts;

    public Registry(
            KeyserverStore store,
            Subscribers subscribers,
            Authority authority,
            Admission admission,
            ServerContext site) {
        this.store = store;
        this.subscribers = subscribers;
        this.authority = authority;
        this.admission = admission;
        this.codes = admission.mail().map(smtp -> new MailedCodes(store, smtp, site));
        this.site = site;
        this.attempts = new RateLimit<>(site, Limit.REGISTRATIONS_PER_HOUR, Duration.ofHours(1));
    }

    Registration register(Origin origin, KeyserverRequest.Register asked) {
        attempts.spend(origin);
        SigningRequest request = SigningRequest.parse(asked.request());
        Certificate certificate = switch (request.subject().role()) {
            case USER -> registerUser(request, asked);
            case RELAY -> registerRelay(request, asked.secret());
            case KEYSERVER, AUTHORITY -> throw forbidden("Only users and relays can register.");
        };
        return new Registration(certificate, authority.certificate(), store.relayAddresses(), store.webUrl());
    }

    boolean confirmsAddresses() {
        return codes.isPresent();
    }

    Certificate latestCertificate(UserId user) {
        return store.account(user).flatMap(KeyserverStore.Account::certificate).orElseThrow(Service::revoked);
    }

    Certificate rename(UserId user, String name) {
        store.transaction(() -> {
            Certificate latest = latestCertificate(user);
            Instant now = site.clock().instant();
            store.saveAccount(authority.issue(Subject.user(latest.person().withName(name)), latest.key(), now), now);
        });
        return latestCertificate(user);
    }

    /** The link is checked first and the address last, so that strangers cannot find out who is registered. */
    private Certificate registerUser(SigningRequest request, KeyserverRequest.Register asked) {
        Person person = request.subject().person().orElseThrow();
        Optional<KeyserverStore.Account> known = store.account(person.id()).map(KeyserverStore.Account::requireActive);
        if (known.isEmpty()) {
            requireInvited(person.email(), asked.secret());
        }
        // A key that nothing can be sealed to would fail every deal that names this account.
        SealingKey.seal(person.sealingKey(), Bytes.EMPTY, Bytes.EMPTY);
        // Whatever the request claims, only a code confirms an address.
        boolean confirmed = known.filter(KeyserverStore.Account::isConfirmed).isPresent();
        boolean replacing = false;
        if (!confirmed && codes.isPresent() && !(asked.renewal() && known.isPresent())) {
            codes.get().require(person, asked.code(), asked.replacing());
            confirmed = true;
            replacing = asked.replacing();
        }
        boolean replacesConfirmed = replacing;
        boolean owner = confirmed;
        // A device that renews may not have heard of a name that another has chosen.
        String name = known.filter(account -> asked.renewal())
                .flatMap(KeyserverStore.Account::certificate)
                .map(latest -> latest.person().name())
                .orElse(person.name());
        Certificate certificate = issue(Subject.user(person.withName(name).withConfirmed(confirmed)), request);
        store.transaction(() -> {
            if (owner) {
                // An address that was only claimed goes to whoever reads its mail, and so does any other if the mail
                // said so.
                store.accountsUnder(person.email()).stream()
                        .filter(other -> (replacesConfirmed || !other.confirmed())
                                && !other.id().equals(person.id()))
                        .forEach(other ->
                                store.endAccount(other.id(), site.clock().instant()));
            }
            // Again, now that nobody else can take the address or end the account.
            if (store.account(person.id())
                    .map(KeyserverStore.Account::requireActive)
                    .isEmpty()) {
                requireInvited(person.email(), asked.secret());
                requireFree(person.email(), asked.secret());
                store.release(person.email());
                site.monitor().count(Monitor.Event.ACCOUNT_REGISTERED);
            }
            store.saveAccount(certificate, site.clock().instant());
            if (owner) {
                asked.language().ifPresent(language -> subscribers.setLanguage(person.id(), language));
            }
        });
        return certificate;
    }

    private void requireInvited(Email email, Bytes secret) {
        Instant now = site.clock().instant();
        if (store.isHeldFor(email, secret, now)) {
            return;
        }
        if (!admission.open()
                && !secret.equals(store.secret(KeyserverStore.Secret.JOIN))
                && store.expiryOf(secret).filter(now::isBefore).isEmpty()) {
            throw RefusalReason.LINK_EXPIRED.forbids(
                    "This link has expired, has been withdrawn or is not valid here. Ask for a new one.");
        }
        List<Bytes> guests = store.guestsOf(secret);
        if (!guests.isEmpty() && !guests.contains(KeyserverRequest.LimitToken.guest(secret, email))) {
            throw new Refusal(
                    Refusal.Code.NOT_INVITED,
                    "This link admits only those who were invited, and your address is not among them.");
        }
        admission.requireDomainOf(email);
    }

    private void requireFree(Email email, Bytes secret) {
        if (store.certificateOf(email)
                .filter(holder -> !mayBeClaimed(holder.person(), secret))
                .isPresent()) {
            throw new Refusal(
                    Refusal.Code.TAKEN,
                    "This e-mail address is registered already. If that was you, restore that identity from its backup, or ask the server's operator to let you register again. Otherwise use another address.");
        }
        if (store.isHeld(email) && !store.isHeldFor(email, secret, site.clock().instant())) {
            throw RefusalReason.ADDRESS_HELD.forbids(
                    "This address can register only with a link that the server's operator has made for it.");
        }
    }

    /** With a meeting's link, whose organiser then chooses between the accounts. */
    private boolean mayBeClaimed(Person holder, Bytes secret) {
        return !holder.confirmed()
                && store.issuerOf(secret)
                        .filter(organiser -> !organiser.equals(holder.id()))
                        .isPresent();
    }

    private Certificate registerRelay(SigningRequest request, Bytes secret) {
        if (store.hasEnded(RelayId.of(request.key()).listEntry())) {
            throw new Refusal(Refusal.Code.REVOKED, "The operator has revoked this relay's key.");
        }
        if (!store.hasRelay(request.key())) {
            if (!secret.equals(store.secret(KeyserverStore.Secret.ENROLMENT))) {
                throw forbidden("A relay needs this keyserver's enrolment link, which is not the link for users.");
            }
            store.addRelay(request.key());
        }
        return issue(request.subject(), request);
    }

    private Certificate issue(Subject subject, SigningRequest request) {
        return authority.issue(subject, request.key(), site.clock().instant());
    }

    private static Refusal forbidden(String why) {
        return new Refusal(Refusal.Code.FORBIDDEN, why);
    }
}
