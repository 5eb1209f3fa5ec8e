package org.parley.wire.spi;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.parley.wire.Refusal;

/**
 * Files that only their owner can read, and that a reader or a crash finds either whole or as they were. A method that
 * declares no {@link IOException} reports one as a {@link #failure}.
 */
public final class PrivateFiles {
    /** Ends the name of a file that is still being written, or that a crash left unfinished. */
    public static final String UNFINISHED = ".new";

    private PrivateFiles() {}

    public static Path createFolder(Path folder) {
        try {
            return Files.createDirectories(folder, permissions(folder, "rwx------"));
        } catch (IOException e) {
            throw failure("create the folder", folder, e);
        }
    }

    /** Creates the folder that {@code file} belongs in, and returns it. */
    public static Path createFolderOf(Path file) throws IOException {
        Path folder = folderOf(file);
        return Files.isDirectory(folder) ? folder : Files.createDirectories(folder, permissions(folder, "rwx------"));
    }

    /** Opens a file for writing, creating it if need be. */
    public static FileChannel open(Path file) throws IOException {
        return FileChannel.open(
                file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE), permissions(file, "rw-------"));
    }

    /** What a file holds, or nothing if it does not exist. */
    public static Optional<Bytes> read(Path file) throws IOException {
        try {
            return Optional.of(Bytes.of(whenFree(file, () -> Files.readAllBytes(file))));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** What a file holds, or nothing if it does not exist. Refuses another version of {@code format}, and damage. */
    public static <T> Optional<T> read(Path file, String format, int version, Function<Fields, T> parse) {
        try {
            return read(file).map(bytes -> parse.apply(Fields.decode(bytes).requireVersion(format, version)));
        } catch (IOException e) {
            throw failure("read", file, e);
        } catch (Refusal e) {
            throw new Refusal(e.code(), "Cannot use " + file + ". " + e.getMessage(), e);
        }
    }

    /** Replaces a file in one step. With {@code durable}, the content also survives a power cut once this returns. */
    public static void replace(Path file, Bytes content, boolean durable) throws IOException {
        Path folder = createFolderOf(file);
        Path unfinished = Files.createTempFile(folder, ".", UNFINISHED, permissions(folder, "rw-------"));
        try {
            try (FileChannel out = open(unfinished)) {
                ByteBuffer rest = ByteBuffer.wrap(content.toArray());
                while (rest.hasRemaining()) {
                    out.write(rest);
                }
                if (durable) {
                    out.force(true);
                }
            }
            rename(unfinished, file);
        } finally {
            Files.deleteIfExists(unfinished);
        }
        if (durable) {
            syncFolderOf(file);
        }
    }

    public static void write(Path file, Fields content) {
        try {
            replace(file, content.encode(), true);
        } catch (IOException e) {
            throw failure("write", file, e);
        }
    }

    /** Gives a file or folder another name in one step. */
    public static void rename(Path from, Path to) throws IOException {
        whenFree(to, () -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
    }

    /** Like {@link #rename}, and no crash undoes it. */
    public static void move(Path from, Path to) {
        try {
            rename(from, to);
            syncFolderOf(to);
        } catch (IOException e) {
            throw failure("write", to, e);
        }
    }

    /** Deletes a file so that no crash brings it back. */
    public static void delete(Path file) {
        try {
            Files.delete(file);
            syncFolderOf(file);
        } catch (IOException e) {
            throw failure("delete", file, e);
        }
    }

    public static void deleteTree(Path root) throws IOException {
        if (Files.isDirectory(root, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(root)) {
                for (Path child : children) {
                    deleteTree(child);
                }
            }
        }
        whenFree(root, () -> Files.deleteIfExists(root));
    }

    public static List<Path> list(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().collect(toList());
        } catch (IOException e) {
            throw failure("list", folder, e);
        }
    }

    public static Refusal failure(String action, Path path, IOException cause) {
        String reason = cause instanceof AccessDeniedException
                ? "permission denied"
                : cause instanceof FileAlreadyExistsException ? "a file is in the way" : cause.getMessage();
        return new Refusal(Refusal.Code.UNAVAILABLE, "Cannot " + action + " " + path + " (" + reason + ").", cause);
    }

    private static <T> T whenFree(Path file, BusyFiles.Work<T> work) throws IOException {
        return isPosix(file) ? work.run() : BusyFiles.retry(work);
    }

    /** Only POSIX systems let a folder be opened, and only they need it. */
    private static void syncFolderOf(Path file) throws IOException {
        if (isPosix(file)) {
            try (FileChannel folder = FileChannel.open(folderOf(file))) {
                folder.force(true);
            }
        }
    }

    private static Path folderOf(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }

    /** Windows has no such permissions; there the user's profile folder is private already. */
    private static FileAttribute<?>[] permissions(Path path, String mode) {
        return isPosix(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
