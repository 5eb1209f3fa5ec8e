package org.parley.keyserver.internal;

import java.time.Clock;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.RelayId;
import org.parley.wire.spi.pki.Revocations;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.Succession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Signs the list of what has been revoked, page by page, and takes back what a restore has made it forget. */
public record RevocationList(KeyserverStore store, Authority authority, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(RevocationList.class);

    Revocations after(long number) {
        NavigableMap<Long, UserId> page = store.endedAfter(number, Revocations.PAGE);
        return authority.revocations(number, page.isEmpty() ? number : page.lastKey(), List.copyOf(page.values()));
    }

    /** Asked by the certificate, since of an account that has ended the store keeps no address. */
    Optional<Succession> successionOf(Certificate account) {
        Person person = account.issuedBy(authority.certificate(), Role.USER).person();
        return store.hasEnded(person.id())
                ? Optional.of(authority.succession(
                        person.id(), store.successorOf(person).map(Person::id)))
                : Optional.empty();
    }

    /** Anyone may bring a page, however old: only the CA can have signed it, and nothing is ever unrevoked. */
    long takeBack(Revocations page) {
        List<UserId> forgotten = page.following(page.after(), authority.certificate()).users().stream()
                .filter(entry -> !store.hasEnded(entry))
                .toList();
        if (!forgotten.isEmpty()) {
            store.transaction(() ->
                    forgotten.stream().filter(entry -> !store.hasEnded(entry)).forEach(this::revokeAgain));
            LOG.atWarn()
                    .addKeyValue("count", forgotten.size())
                    .log("A relay has brought back revocations that this store had lost");
        }
        return store.countEnded();
    }

    private void revokeAgain(UserId entry) {
        store.account(entry)
                .filter(KeyserverStore.Account::listed)
                .flatMap(KeyserverStore.Account::certificate)
                .ifPresent(held -> store.holdInDoubt(held.person().email()));
        RelayId.in(entry)
                .ifPresentOrElse(
                        relay -> store.revokeRelay(relay, clock.instant()),
                        () -> store.endAccount(entry, clock.instant()));
    }
}
