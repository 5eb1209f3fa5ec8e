package org.parley.server.spi;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.parley.wire.Refusal;
import org.parley.wire.spi.PrivateFiles;

/** A server's sole claim on its data folder. The operating system ends the claim with the process, however that dies. */
public final class FolderLock implements AutoCloseable {
    /** On POSIX, closing any handle to a file drops the process's locks on it, so a held one is never opened again. */
    private static final Set<Path> HELD_HERE = new HashSet<>();

    private final Path file;
    private final FileChannel locked;

    private FolderLock(Path file, FileChannel locked) {
        this.file = file;
        this.locked = locked;
    }

    /** Claims a folder, creating it if need be. */
    public static FolderLock acquire(Path folder) {
        synchronized (HELD_HERE) {
            try {
                Path file = PrivateFiles.createFolder(folder).toRealPath().resolve("lock");
                if (!HELD_HERE.contains(file)) {
                    FileChannel channel = PrivateFiles.open(file);
                    if (channel.tryLock() != null) {
                        HELD_HERE.add(file);
                        return new FolderLock(file, channel);
                    }
                    channel.close();
                }
            } catch (IOException e) {
                throw PrivateFiles.failure("lock", folder, e);
            }
        }
        throw new Refusal(
                Refusal.Code.UNAVAILABLE,
                "Another server is using the data folder " + folder + ". Stop it, or choose another folder.");
    }

    @Override
    public void close() {
        synchronized (HELD_HERE) {
            try {
                if (locked.isOpen()) {
                    HELD_HERE.remove(file);
                    locked.close();
                }
            } catch (IOException e) {
                throw PrivateFiles.failure("unlock", file, e);
            }
        }
    }
}
