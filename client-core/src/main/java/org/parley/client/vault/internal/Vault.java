package org.parley.client.vault.internal;

import static java.util.stream.Collectors.toList;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.parley.client.vault.DamagedVaultException;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.spi.BlobStore;
import org.parley.client.vault.spi.SecretKey;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/**
 * Named, encrypted blobs in a store that several processes may use at once.
 *
 * <p>A <em>record</em> is durable. A damaged one is set aside and reads as absent, so whoever cannot do without theirs
 * asks {@link #isDamaged} first. A <em>cached</em> blob can be fetched or computed again, so it is written only if there
 * is room and without waiting for the disk, and damage reads as absence.
 */
public final class Vault {
    public static final int VERSION = 1;

    private static final String RECORDS = "records";
    private static final String CACHE = "cache";
    private static final String NAME = "[a-z0-9-][a-z0-9/-]*";

    private final StoreAccess store;
    private final DamagedFiles damaged;
    private final Guards guards;
    private final SecretKey key;

    private Vault(StoreAccess store, Guards guards, SecretKey key) {
        this.guards = guards;
        this.store = store;
        this.damaged = new DamagedFiles(store);
        this.key = key;
    }

    /** Whether the store holds a vault, be it a damaged one. */
    public static boolean existsIn(BlobStore blobs) {
        return blobs.exists(RECORDS) || guardOf(blobs).isPresent();
    }

    /** The name of the vault's guard, if there is a vault and its header is whole. */
    public static Optional<String> guardOf(BlobStore blobs) {
        return VaultHeader.read(new StoreAccess(blobs)).map(VaultHeader::guard);
    }

    /**
     * Opens the vault in a store, making one if there is none.
     *
     * @throws DamagedVaultException if there are records, and their key is lost
     */
    public static Vault open(BlobStore blobs, Guards guards) {
        StoreAccess store = new StoreAccess(blobs);
        VaultHeader header = VaultHeader.read(store)
                .orElseGet(() -> store.exclusively(() -> VaultHeader.read(store).orElseGet(() -> {
                    if (blobs.exists(RECORDS)) {
                        throw VaultHeader.damaged(store);
                    }
                    return guards.write(guards.headerFor(SecretKey.random()), store);
                })));
        SecretKey key = header.key(store, guards.of(header));
        guards.moveToPreferred(store, header, key);
        return new Vault(store, guards, key);
    }

    public static Vault open(BlobStore blobs, KeyGuard guard) {
        return open(blobs, Guards.only(guard));
    }

    /** Like {@link #open}, but a vault whose key is lost is set aside whole, and a new one takes its place. */
    public static Vault openOrReplace(BlobStore blobs, Guards guards) {
        StoreAccess store = new StoreAccess(blobs);
        Optional<VaultHeader> found = VaultHeader.read(store);
        try {
            return open(blobs, guards);
        } catch (DamagedVaultException e) {
            // Before anything is moved, since the guard may refuse.
            VaultHeader fresh = guards.headerFor(SecretKey.random());
            store.exclusively(() -> {
                if (VaultHeader.read(store).equals(found)) {
                    new DamagedFiles(store)
                            .setAside(DamagedFiles.WHOLE_VAULT, List.of(CACHE, RECORDS, VaultHeader.NAME));
                    guards.write(fresh, store);
                }
                return true;
            });
            return open(blobs, guards);
        }
    }

    public Optional<Fields> record(String name) {
        String path = path(RECORDS, name);
        Optional<Bytes> stored = store.read(path);
        Optional<Fields> record = stored.flatMap(bytes -> decrypt(path, bytes)).map(Fields::decode);
        if (stored.isPresent() && !record.isPresent()) {
            ifPossible(() -> store.exclusively(() -> recordOrSetAside(name)));
        }
        return record;
    }

    /** Whether a record is there but cannot be read. Asking leaves it where it is. */
    public boolean isDamaged(String name) {
        String path = path(RECORDS, name);
        return store.read(path)
                .filter(bytes -> !decrypt(path, bytes).isPresent())
                .isPresent();
    }

    /** Where the user finds a record, for a message. */
    public String locationOf(String name) {
        return store.blobs().locationOf(path(RECORDS, name));
    }

    /** A sentence for each thing that damage has cost the user. */
    public List<String> losses() {
        return damaged.losses();
    }

    /** Replaces a record by what {@code change} makes of it, with nobody else writing in between. */
    public Fields update(String name, Function<Optional<Fields>, Fields> change) {
        return store.exclusively(() -> {
            Fields changed = change.apply(recordOrSetAside(name));
            write(path(RECORDS, name), changed.encode(), true);
            return changed;
        });
    }

    /** Like {@link #update}, for a record that is not worth failing for on a full disk. Tells whether it was written. */
    public boolean tryUpdate(String name, Function<Optional<Fields>, Fields> change) {
        return ifPossible(() -> update(name, change));
    }

    /** Deletes a record if it still meets the condition. */
    public void deleteIf(String name, Predicate<Fields> condition) {
        String path = path(RECORDS, name);
        if (store.blobs().exists(path)) {
            store.exclusively(() -> {
                recordOrSetAside(name).filter(condition).ifPresent(record -> store.delete(path));
                return true;
            });
        }
    }

    /** The names of the records directly under {@code prefix}, without it. */
    public List<String> records(String prefix) {
        return namesIn(path(RECORDS, prefix));
    }

    public Optional<Bytes> cached(String name) {
        String path = path(CACHE, name);
        try {
            return store.read(path).flatMap(stored -> decrypt(path, stored));
        } catch (UncheckedIOException e) {
            return Optional.empty();
        }
    }

    public boolean isCached(String name) {
        return store.blobs().exists(path(CACHE, name));
    }

    public void cache(String name, Bytes content) {
        ifPossible(() -> write(path(CACHE, name), content, false));
    }

    /** The names of the cached blobs and folders directly under {@code prefix}, without it. */
    public List<String> cachedUnder(String prefix) {
        try {
            return namesIn(path(CACHE, prefix));
        } catch (UncheckedIOException e) {
            return List.of();
        }
    }

    /** Drops all that is cached under {@code prefix}, but for what another process is writing just then. */
    public void evict(String prefix) {
        ifPossible(() -> store.delete(path(CACHE, prefix)));
    }

    /** Deletes the whole vault, its key first. */
    public void destroy() {
        Optional<VaultHeader> header = VaultHeader.read(store);
        store.delete(VaultHeader.NAME);
        header.ifPresent(guards::discard);
        store.delete("");
    }

    /** Call it inside the store's lock. */
    private Optional<Fields> recordOrSetAside(String name) {
        String path = path(RECORDS, name);
        Optional<Bytes> stored = store.read(path);
        Optional<Bytes> plain = stored.flatMap(bytes -> decrypt(path, bytes));
        if (stored.isPresent() && !plain.isPresent()) {
            damaged.setAside(name.split("/", -1)[0], List.of(path));
        }
        return plain.map(Fields::decode);
    }

    /** Leaves out what file managers and copying tools have put there. */
    private List<String> namesIn(String folder) {
        return store.list(folder).stream().filter(name -> name.matches(NAME)).collect(toList());
    }

    private Optional<Bytes> decrypt(String path, Bytes stored) {
        return key.decrypt(context(path), stored);
    }

    private void write(String path, Bytes content, boolean durable) {
        store.write(path, key.encrypt(context(path), content), durable);
    }

    private static boolean ifPossible(Runnable writing) {
        try {
            writing.run();
            return true;
        } catch (UncheckedIOException e) {
            return false;
        }
    }

    private static String path(String area, String name) {
        if (!name.matches(NAME)) {
            throw new IllegalArgumentException("Not a name for a vault file.");
        }
        return area + "/" + name;
    }

    private static Bytes context(String path) {
        return Bytes.utf8("parley/vault/" + path);
    }
}
