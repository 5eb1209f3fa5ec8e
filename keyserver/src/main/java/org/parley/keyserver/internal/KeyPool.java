package org.parley.keyserver.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.parley.crypto.Cryptosystem;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.PrivateFiles;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Prepared keys, one to a file, so that no run waits for safe primes.
 *
 * <p>They are kept apart from the store because they must stay out of backups: a restored one would be dealt a second
 * time, and two runs would share a modulus.
 */
public final class KeyPool implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(KeyPool.class);
    private static final int VERSION = 1;
    private static final Duration RETRY = Duration.ofMinutes(1);

    private final Path folder;
    private final int size;
    private final List<Kind> kinds;
    private final Semaphore taken = new Semaphore(0);
    private final Thread refiller = new Thread(this::refill, "keyserver-pool");
    private boolean closed;

    private record Kind(Cryptosystem system, int bits) {
        @Override
        public String toString() {
            return system.name() + "-" + bits;
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // The priority is a courtesy to running calls; nothing depends on it.
    public KeyPool(Path folder, List<Cryptosystem> systems, int size) {
        this.folder = folder;
        this.size = size;
        this.kinds = systems.stream()
                .filter(Cryptosystem::slowToPrepare)
                .flatMap(system -> system.keySizes().stream()
                        .filter(bits -> !system.isInsecure(bits))
                        .map(bits -> new Kind(system, bits)))
                .toList();
        for (Kind kind : kinds) {
            PrivateFiles.list(PrivateFiles.createFolder(folderOf(kind))).stream()
                    .filter(file -> file.toString().endsWith(PrivateFiles.UNFINISHED))
                    .forEach(PrivateFiles::delete);
        }
        refiller.setDaemon(true);
        refiller.setPriority(Thread.MIN_PRIORITY);
        refiller.start();
    }

    /** A prepared key that nobody else will ever get: from the pool, or else made now. */
    byte[] take(Cryptosystem system, int bits) {
        Kind kind = new Kind(system, bits);
        return (kinds.contains(kind) ? remove(kind) : Optional.<Bytes>empty())
                .map(Bytes::toArray)
                .orElseGet(() -> system.prepare(bits));
    }

    public int size() {
        return kinds.stream().mapToInt(kind -> items(kind).size()).sum();
    }

    private synchronized Optional<Bytes> remove(Kind kind) {
        requireOpen();
        for (Path file : items(kind)) {
            Optional<Bytes> prepared = read(file);
            PrivateFiles.delete(file);
            taken.release();
            if (prepared.isPresent()) {
                return prepared;
            }
        }
        return Optional.empty();
    }

    private static Optional<Bytes> read(Path file) {
        try {
            return PrivateFiles.read(file, "key pool", VERSION, fields -> {
                if (!fields.bytes("prepared").sha256().equals(fields.bytes("digest"))) {
                    throw Refusal.malformed("the digest does not match");
                }
                return fields.bytes("prepared");
            });
        } catch (Refusal e) {
            // Nothing is lost with it that cannot be made again.
            LOG.warn("Discarding a prepared key. {}", e.getMessage());
            return Optional.empty();
        }
    }

    private void refill() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                taken.drainPermits();
                if (!addOne()) {
                    taken.tryAcquire(RETRY.toMillis(), TimeUnit.MILLISECONDS);
                }
            }
        } catch (InterruptedException | CancellationException e) {
            LOG.debug("The pool is no longer refilled");
        }
    }

    /** Prepares a key of the scarcest kind; false if the pool is full, or cannot be written. */
    private boolean addOne() {
        try {
            Optional<Kind> scarcest = kinds.stream()
                    .filter(kind -> items(kind).size() < size)
                    .min(Comparator.comparingInt(kind -> items(kind).size()));
            scarcest.ifPresent(kind -> add(kind, Bytes.of(kind.system().prepare(kind.bits()))));
            return scarcest.isPresent();
        } catch (Refusal e) {
            LOG.warn("The pool cannot be refilled. {}", e.getMessage());
            return false;
        }
    }

    private synchronized void add(Kind kind, Bytes prepared) {
        requireOpen();
        PrivateFiles.write(
                folderOf(kind).resolve(Bytes.random(16).hex()),
                Fields.version(VERSION).put("prepared", prepared).put("digest", prepared.sha256()));
    }

    /** Makes the folder anew if it has gone: an operator may delete the pool at any time. */
    private List<Path> items(Kind kind) {
        return PrivateFiles.list(PrivateFiles.createFolder(folderOf(kind))).stream()
                .filter(file -> !file.toString().endsWith(PrivateFiles.UNFINISHED))
                .toList();
    }

    private Path folderOf(Kind kind) {
        return folder.resolve(kind.toString());
    }

    /** Once the pool is closed, its folder may belong to the next server. */
    private void requireOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        refiller.interrupt();
        try {
            refiller.join(TimeUnit.SECONDS.toMillis(1));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
