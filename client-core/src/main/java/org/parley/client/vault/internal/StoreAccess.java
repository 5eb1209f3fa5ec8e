package org.parley.client.vault.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.parley.client.vault.spi.BlobStore;
import org.parley.wire.spi.Bytes;

/** A {@link BlobStore} whose failures are unchecked, and name the blob. */
record StoreAccess(BlobStore blobs) {
    private interface Query<T> {
        T run() throws IOException;
    }

    private interface Change {
        void run() throws IOException;
    }

    Optional<Bytes> read(String name) {
        return query(name, () -> blobs.read(name)).map(Bytes::of);
    }

    List<String> list(String folder) {
        return query(folder, () -> blobs.list(folder));
    }

    void write(String name, Bytes content, boolean durable) {
        change(name, () -> blobs.write(name, content.toArray(), durable));
    }

    void move(String from, String to) {
        change(from, () -> blobs.move(from, to));
    }

    void delete(String name) {
        change(name, () -> blobs.delete(name));
    }

    <T> T exclusively(Supplier<T> work) {
        return query("", () -> blobs.exclusively(work));
    }

    private void change(String name, Change change) {
        query(name, () -> {
            change.run();
            return true;
        });
    }

    private <T> T query(String name, Query<T> query) {
        try {
            return query.run();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot use the vault at " + blobs.locationOf(name), e);
        }
    }
}
