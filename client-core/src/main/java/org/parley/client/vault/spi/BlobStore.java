package org.parley.client.vault.spi;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Named byte strings that several processes or tabs may use at once. A name is a path with {@code /} between its parts,
 * and the empty name is the root. Every method blocks, and none needs a second thread.
 */
public interface BlobStore {
    Optional<byte[]> read(String name) throws IOException;

    /** Whether there is a blob of this name, or a folder. A folder may outlast its last blob. */
    boolean exists(String name);

    /** Replaces a blob in one step. With {@code durable}, it also survives a power cut once this returns. */
    void write(String name, byte[] content, boolean durable) throws IOException;

    /** The last parts of the names directly under {@code folder}, sorted. */
    List<String> list(String folder) throws IOException;

    /** Gives a blob, or a folder with all in it, a name that is still free. */
    void move(String from, String to) throws IOException;

    /** Deletes a blob, or a folder with all in it, if it is there. */
    void delete(String name) throws IOException;

    /** Runs {@code work} while nobody else who shares the store is inside this method. Not reentrant. */
    <T> T exclusively(Supplier<T> work) throws IOException;

    /** Where the user finds a blob, for a message. */
    String locationOf(String name);
}
