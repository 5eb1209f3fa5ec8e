package org.parley.server.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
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
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Fields;

/** Files that only their owner can read, and that a crash leaves either whole or as they were. */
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

    /** Opens a file for writing, creating it if need be. */
    public static FileChannel open(Path file) throws IOException {
        return FileChannel.open(
                file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE), permissions(file, "rw-------"));
    }

    /** What a file holds, or nothing if it does not exist. Refuses another version of {@code format}, and damage. */
    public static <T> Optional<T> read(Path file, String format, int version, Function<Fields, T> parse) {
        try {
            Fields fields = Fields.decode(Bytes.of(Files.readAllBytes(file)));
            return Optional.of(parse.apply(fields.requireVersion(format, version)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure("read", file, e);
        } catch (Refusal e) {
            throw new Refusal(e.code(), "Cannot use " + file + ". " + e.getMessage(), e);
        }
    }

    public static void write(Path file, Fields content) {
        Path unfinished = file.resolveSibling(file.getFileName() + UNFINISHED);
        try {
            Files.deleteIfExists(unfinished);
            try (FileChannel out = open(unfinished)) {
                ByteBuffer bytes = ByteBuffer.wrap(content.encode().toArray());
                while (bytes.hasRemaining()) {
                    out.write(bytes);
                }
                out.force(true);
            }
        } catch (IOException e) {
            throw failure("write", file, e);
        }
        move(unfinished, file);
    }

    /** Gives a file another name in one step that no crash undoes. */
    public static void move(Path from, Path to) {
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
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

    public static List<Path> list(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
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

    /** Only POSIX systems let a folder be opened, and only they need it. */
    private static void syncFolderOf(Path file) throws IOException {
        if (isPosix(file)) {
            try (FileChannel folder =
                    FileChannel.open(requireNonNull(file.toAbsolutePath().getParent()))) {
                folder.force(true);
            }
        }
    }

    private static FileAttribute<?>[] permissions(Path path, String mode) {
        return isPosix(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
