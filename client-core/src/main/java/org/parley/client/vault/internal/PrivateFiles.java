package org.parley.client.vault.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.parley.wire.internal.Bytes;

/** Owner-only files that are replaced in one step, so that a reader or a crash never meets half of one. */
public final class PrivateFiles {
    private static final Map<Path, ReentrantLock> LOCKS = new ConcurrentHashMap<>();

    private PrivateFiles() {}

    /** With {@code durable}, the content also survives a power cut once this returns. */
    public static void replace(Path file, Bytes content, boolean durable) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        Files.createDirectories(folder, ownerOnly(folder, "rwx------"));
        Path draft = Files.createTempFile(folder, ".", ".draft", ownerOnly(folder, "rw-------"));
        try {
            try (FileChannel out = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                ByteBuffer rest = ByteBuffer.wrap(content.toArray());
                while (rest.hasRemaining()) {
                    out.write(rest);
                }
                if (durable) {
                    out.force(true);
                }
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        if (durable && isPosix(folder)) {
            try (FileChannel directory = FileChannel.open(folder, StandardOpenOption.READ)) {
                directory.force(true);
            }
        }
    }

    static Optional<Bytes> read(Path file) throws IOException {
        try {
            return Optional.of(Bytes.of(Files.readAllBytes(file)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** The names in a folder, without drafts. */
    static List<String> list(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.map(child -> String.valueOf(child.getFileName()))
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .collect(toList());
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    public static void deleteTree(Path root) throws IOException {
        if (Files.isDirectory(root, java.nio.file.LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(root)) {
                for (Path child : children) {
                    deleteTree(child);
                }
            }
        }
        Files.deleteIfExists(root);
    }

    /** Runs {@code work} while no other thread or process holds the folder's lock. Not reentrant. */
    static <T> T locked(Path folder, Supplier<T> work) throws IOException {
        Files.createDirectories(folder, ownerOnly(folder, "rwx------"));
        // A file lock belongs to the whole process, so threads queue before it.
        ReentrantLock inProcess = LOCKS.computeIfAbsent(folder.toRealPath(), ignored -> new ReentrantLock());
        inProcess.lock();
        try (FileChannel file = FileChannel.open(
                folder.resolve(".lock"),
                EnumSet.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
                ownerOnly(folder, "rw-------"))) {
            file.lock();
            return work.get();
        } finally {
            inProcess.unlock();
        }
    }

    /** Windows has no such permissions; there the user's profile folder is private already. */
    private static FileAttribute<?>[] ownerOnly(Path path, String permissions) {
        return isPosix(path)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
