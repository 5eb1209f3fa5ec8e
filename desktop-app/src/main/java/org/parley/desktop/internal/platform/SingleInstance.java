package org.parley.desktop.internal.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Lets one app run for each home folder. A later start leaves a note, with its link if it has one, in a folder that the
 * first one watches.
 */
public final class SingleInstance implements AutoCloseable {
    private static final String NOTE = ".v1.note";
    /** On POSIX, closing any channel to a file drops the whole process's lock on it, so this process never tries twice. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final FileChannel lock;
    private final WatchService watcher;

    private SingleInstance(Path folder, FileChannel lock) throws IOException {
        this.folder = folder;
        this.lock = lock;
        watcher = folder.getFileSystem().newWatchService();
        folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
    }

    /** Empty if another app runs; that one has then been handed the link. */
    public static Optional<SingleInstance> claim(Path home, Optional<String> link) throws IOException {
        Path folder = createPrivately(home.resolve("desktop")).toRealPath();
        if (HELD.add(folder)) {
            FileChannel lock =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() != null) {
                return Optional.of(new SingleInstance(folder, lock));
            }
            lock.close();
            HELD.remove(folder);
        }
        // A link is a secret: a temporary file is readable by its owner alone.
        Path draft = Files.writeString(Files.createTempFile(folder, "start", ".tmp"), link.orElse(""));
        Files.move(draft, folder.resolve(draft.getFileName() + NOTE), StandardCopyOption.ATOMIC_MOVE);
        return Optional.empty();
    }

    /** Tells of each later start, on a thread of its own. */
    public void listen(Consumer<Optional<String>> started) {
        Thread thread = new Thread(() -> watch(started), "parley-starts");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        watcher.close();
        lock.close();
        HELD.remove(folder);
    }

    private void watch(Consumer<Optional<String>> started) {
        try {
            while (true) {
                collect(started);
                WatchKey key = watcher.take();
                key.pollEvents();
                key.reset();
            }
        } catch (ClosedWatchServiceException | InterruptedException e) {
            // The app is quitting.
        }
    }

    private void collect(Consumer<Optional<String>> started) {
        try (DirectoryStream<Path> notes = Files.newDirectoryStream(folder, "*" + NOTE)) {
            for (Path note : notes) {
                String link = new String(Files.readAllBytes(note), UTF_8);
                Files.delete(note);
                started.accept(Optional.of(link).filter(text -> !text.isBlank()));
            }
        } catch (IOException e) {
            System.getLogger("parley").log(System.Logger.Level.WARNING, "Cannot read the note of a second start.", e);
        }
    }

    private static Path createPrivately(Path folder) throws IOException {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectories(folder);
    }
}
