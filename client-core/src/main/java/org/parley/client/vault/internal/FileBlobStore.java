package org.parley.client.vault.internal;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.parley.client.vault.spi.BlobStore;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.PrivateFiles;

/** Blobs as owner-only files. */
public final class FileBlobStore implements BlobStore {
    private static final Map<Path, ReentrantLock> LOCKS = new ConcurrentHashMap<>();

    private final Path root;

    private FileBlobStore(Path root) {
        this.root = root;
    }

    /** The store of the vault in a user's folder. */
    public static FileBlobStore in(Path home) {
        return new FileBlobStore(home.resolve("vault"));
    }

    @Override
    public Optional<byte[]> read(String name) throws IOException {
        return PrivateFiles.read(root.resolve(name)).map(Bytes::toArray);
    }

    @Override
    public boolean exists(String name) {
        return Files.exists(root.resolve(name));
    }

    @Override
    public void write(String name, byte[] content, boolean durable) throws IOException {
        PrivateFiles.replace(root.resolve(name), Bytes.of(content), durable);
    }

    @Override
    public List<String> list(String folder) throws IOException {
        try (Stream<Path> children = Files.list(root.resolve(folder))) {
            // The lock and unfinished files start with a dot.
            return children.map(child -> String.valueOf(child.getFileName()))
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .collect(toList());
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    @Override
    public void move(String from, String to) throws IOException {
        PrivateFiles.createFolderOf(root.resolve(to));
        PrivateFiles.rename(root.resolve(from), root.resolve(to));
    }

    @Override
    public void delete(String name) throws IOException {
        PrivateFiles.deleteTree(root.resolve(name));
    }

    @Override
    public <T> T exclusively(Supplier<T> work) throws IOException {
        Path lock = root.resolve(".lock");
        // A file lock belongs to the whole process, so threads queue before it.
        ReentrantLock inProcess =
                LOCKS.computeIfAbsent(PrivateFiles.createFolderOf(lock).toRealPath(), ignored -> new ReentrantLock());
        inProcess.lock();
        try (FileChannel file = PrivateFiles.open(lock)) {
            file.lock();
            return work.get();
        } finally {
            inProcess.unlock();
        }
    }

    @Override
    public String locationOf(String name) {
        return root.resolve(name).toString();
    }
}
