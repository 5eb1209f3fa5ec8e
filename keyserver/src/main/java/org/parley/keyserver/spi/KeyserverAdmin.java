package org.parley.keyserver.spi;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.parley.keyserver.internal.KeyserverFolder;
import org.parley.keyserver.internal.KeyserverStore;
import org.parley.keyserver.internal.Links;
import org.parley.server.spi.FolderLock;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.PrivateFiles;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.WebUrl;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.RelayId;

/** What an operator does to a keyserver's data, whether or not it is running. A running one heeds it within seconds. */
public final class KeyserverAdmin implements AutoCloseable {
    public static final Duration READMISSION_LIFE = Duration.ofDays(14);

    private final KeyserverFolder folder;
    private final Clock clock;
    private final Authority authority;
    private final KeyserverStore store;
    private final Links links;

    public record Member(Person person, Instant registered) {}

    private KeyserverAdmin(KeyserverFolder folder, Clock clock) {
        this.folder = folder;
        this.clock = clock;
        this.authority = folder.authority(clock);
        this.store = new KeyserverStore(folder.database());
        this.links = new Links(store, authority);
    }

    public static boolean isIn(Path data) {
        return Files.exists(new KeyserverFolder(data).database());
    }

    public static KeyserverAdmin open(Path data, Clock clock) {
        if (!isIn(data)) {
            throw new Refusal(Refusal.Code.NOT_FOUND, "There is no keyserver in " + data + ".");
        }
        return new KeyserverAdmin(new KeyserverFolder(data), clock);
    }

    /** In order of address. */
    public List<Member> members() {
        return store.members();
    }

    /** The addresses that were revoked, or wait for their owner to register again. */
    public List<Email> held() {
        return store.held();
    }

    /** Ends an account, its links and its key shares. Nobody can register the address until it is readmitted. */
    public void revoke(Email email) {
        if (!store.isHeld(email) && store.accountsUnder(email).isEmpty()) {
            throw new Refusal(Refusal.Code.NOT_FOUND, "Nobody is registered as " + email + ".");
        }
        hold(email, Optional.empty());
    }

    /** Ends an account by its id, also one that is younger than the backup that this store comes from. */
    public void revoke(UserId id) {
        store.account(id)
                .flatMap(KeyserverStore.Account::certificate)
                // Of several accounts that claim one address, the others stay.
                .filter(held -> store.accountsUnder(held.person().email()).size() == 1)
                .ifPresentOrElse(held -> revoke(held.person().email()), () -> store.endAccount(id, clock.instant()));
    }

    /** Ends the address's account, if it has one, and makes a link with which it alone can register once. */
    public Link readmit(Email email) {
        Bytes token = Bytes.random(KeyserverStore.SECRET_BYTES);
        hold(email, Optional.of(token));
        return links.with(token);
    }

    /** Where the browser app is, as of the keyserver's last start. */
    public Optional<WebUrl> webUrl() {
        return store.webUrl();
    }

    /** Replaces the join secret. Accounts and meetings' links stay as they are. */
    public Link rotateJoinSecret() {
        store.rotate(KeyserverStore.Secret.JOIN);
        return links.forUsers();
    }

    /** Replaces the enrolment secret and forgets all relays, which then need the new link to renew their certificates. */
    public Link rotateEnrolmentSecret() {
        store.transaction(() -> {
            store.rotate(KeyserverStore.Secret.ENROLMENT);
            store.forgetRelays();
        });
        return links.forRelays();
    }

    /** The relays that have enrolled, oldest first, and then those that are only known as revoked. */
    public List<RelayId> relays() {
        return Stream.concat(store.relays().stream(), store.revokedRelays().stream())
                .distinct()
                .toList();
    }

    public boolean isRevoked(RelayId relay) {
        return store.hasEnded(relay.listEntry());
    }

    /** Ends every certificate for a relay's key, and returns the new enrolment link. Other relays renew without it. */
    public Link revoke(RelayId relay) {
        store.revokeRelay(relay, clock.instant());
        return links.forRelays();
    }

    /** Writes all that a restore needs into a new folder. The pool is left out, since none of its keys may be dealt twice. */
    public void copyTo(Path target) {
        KeyserverFolder copy = new KeyserverFolder(PrivateFiles.createFolder(target));
        copy.save(authority);
        store.copyTo(copy.database());
    }

    /** Moves what {@link #copyTo} wrote into a data folder that has no keyserver. Both must be on one file system. */
    public static void restore(Path copy, Path data, Clock clock) {
        try (FolderLock lock = FolderLock.acquire(data)) {
            requireVacant(data);
            KeyserverFolder target = new KeyserverFolder(data);
            KeyserverAdmin checked = open(copy, clock);
            checked.close();
            target.save(checked.authority);
            PrivateFiles.move(checked.folder.database(), target.database());
        }
    }

    public static void requireVacant(Path data) {
        KeyserverFolder folder = new KeyserverFolder(data);
        if (isIn(data) || Files.exists(folder.pool()) || Files.exists(Path.of(folder.database() + "-wal"))) {
            throw new Refusal(
                    Refusal.Code.TAKEN,
                    data + " holds a keyserver's data. A restore overwrites nothing: move that folder away first.");
        }
    }

    private void hold(Email email, Optional<Bytes> token) {
        store.transaction(() -> {
            store.accountsUnder(email).forEach(person -> store.endAccount(person.id(), clock.instant()));
            store.hold(email, token, clock.instant().plus(READMISSION_LIFE));
        });
    }

    @Override
    public void close() {
        store.close();
    }
}
