package org.parley.client.vault.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.parley.api.BadInputException;
import org.parley.client.text.internal.Texts;
import org.parley.client.vault.KeyGuard;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Fields;

/**
 * Named, encrypted files in one folder that several processes may use at once.
 *
 * <p>A <em>record</em> is durable, and damage to it is an error. A <em>cached</em> file can be fetched or computed
 * again, so it is written without waiting for the disk, and damage reads as absence.
 */
public final class Vault {
    public static final int VERSION = 1;

    private static final String HEADER = "header";
    private static final String RECORDS = "records";
    private static final String CACHE = "cache";

    private final Path folder;
    private final SecretKey key;

    private Vault(Path folder, SecretKey key) {
        this.folder = folder;
        this.key = key;
    }

    /** The name of the guard of the vault in {@code home}, if there is a vault. */
    public static Optional<String> guardOf(Path home) {
        return header(folderIn(home)).map(header -> header.text("guard"));
    }

    /** Opens the vault in {@code home}, making one if there is none. */
    public static Vault open(Path home, KeyGuard guard) {
        Path folder = folderIn(home);
        Fields header = header(folder)
                .orElseGet(() -> locked(folder, () -> header(folder).orElseGet(() -> create(folder, guard))));
        if (!header.text("guard").equals(guard.name())) {
            throw new BadInputException("The vault in " + home + " is locked with \"" + header.text("guard")
                    + "\", not \"" + guard.name() + "\".");
        }
        byte[] key = guard.unwrap(header.bytes("key").toArray()).orElseThrow(() -> Texts.refusal("vault.locked", home));
        return new Vault(folder, new SecretKey(Bytes.of(key)));
    }

    public Optional<Fields> record(String name) {
        Path file = path(RECORDS, name);
        return io(file, () -> PrivateFiles.read(file))
                .map(stored -> key.decrypt(context(RECORDS, name), stored)
                        .orElseThrow(() -> Refusal.malformed(
                                "the file " + file + " is damaged; restore it or your identity from a backup")))
                .map(Fields::decode);
    }

    /** Replaces a record by what {@code change} makes of it, with nobody else writing in between. */
    public Fields update(String name, Function<Optional<Fields>, Fields> change) {
        return locked(folder, () -> {
            Fields changed = change.apply(record(name));
            write(RECORDS, name, changed.encode());
            return changed;
        });
    }

    /** Deletes a record if it still meets the condition. */
    public void deleteIf(String name, Predicate<Fields> condition) {
        Path file = path(RECORDS, name);
        locked(folder, () -> record(name).filter(condition).isPresent() && io(file, () -> Files.deleteIfExists(file)));
    }

    /** The names of the records directly under {@code prefix}, without it. */
    public List<String> records(String prefix) {
        return io(folder, () -> PrivateFiles.list(path(RECORDS, prefix)));
    }

    public Optional<Bytes> cached(String name) {
        Path file = path(CACHE, name);
        return io(file, () -> PrivateFiles.read(file)).flatMap(stored -> key.decrypt(context(CACHE, name), stored));
    }

    public boolean isCached(String name) {
        return Files.exists(path(CACHE, name));
    }

    public void cache(String name, Bytes content) {
        write(CACHE, name, content);
    }

    /** The names of the cached files and folders directly under {@code prefix}, without it. */
    public List<String> cachedUnder(String prefix) {
        return io(folder, () -> PrivateFiles.list(path(CACHE, prefix)));
    }

    /** Drops all that is cached under {@code prefix}. */
    public void evict(String prefix) {
        try {
            PrivateFiles.deleteTree(path(CACHE, prefix));
        } catch (IOException e) {
            // Another process is writing or dropping the same files. What stays is only a cache.
        }
    }

    /** Deletes the whole vault, its key first. */
    public void destroy() {
        io(folder, () -> {
            Files.deleteIfExists(folder.resolve(HEADER));
            PrivateFiles.deleteTree(folder);
            return true;
        });
    }

    private void write(String area, String name, Bytes content) {
        Path file = path(area, name);
        io(file, () -> {
            PrivateFiles.replace(file, key.encrypt(context(area, name), content), area.equals(RECORDS));
            return true;
        });
    }

    private Path path(String area, String name) {
        if (!name.matches("[a-z0-9/-]+") || name.startsWith("/")) {
            throw new IllegalArgumentException("Not a name for a vault file.");
        }
        return folder.resolve(area).resolve(name);
    }

    private static Bytes context(String area, String name) {
        return Bytes.utf8("parley/vault/" + area + "/" + name);
    }

    private static Path folderIn(Path home) {
        return home.resolve("vault");
    }

    private static Optional<Fields> header(Path folder) {
        Path file = folder.resolve(HEADER);
        return io(file, () -> PrivateFiles.read(file))
                .map(bytes -> Fields.decode(bytes).requireVersion("vault format", VERSION));
    }

    private static Fields create(Path folder, KeyGuard guard) {
        if (Files.exists(folder.resolve(RECORDS))) {
            throw Refusal.malformed(
                    "the vault in " + folder + " has lost its header file; put it back, or move the folder away");
        }
        Fields header = Fields.version(VERSION)
                .put("guard", guard.name())
                .put("key", Bytes.of(guard.wrap(SecretKey.random().bytes().toArray())));
        return io(folder, () -> {
            PrivateFiles.replace(folder.resolve(HEADER), header.encode(), true);
            return header;
        });
    }

    private static <T> T locked(Path folder, Supplier<T> work) {
        return io(folder, () -> PrivateFiles.locked(folder, work));
    }

    private interface FileWork<T> {
        T run() throws IOException;
    }

    private static <T> T io(Path path, FileWork<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot use the vault at " + path, e);
        }
    }
}
