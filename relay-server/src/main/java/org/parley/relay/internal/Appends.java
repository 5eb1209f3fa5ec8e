package org.parley.relay.internal;

import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.server.spi.Monitor;
import org.parley.server.spi.ServerContext;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Body;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.rpc.Appended;
import org.parley.wire.spi.rpc.RelayRequest;

/** The rules for adding to a log, over any {@link ChannelStore}. */
public final class Appends {
    private static final int ATTEMPTS = 200;

    private final ChannelStore store;
    private final Heads heads;
    private final StorageQuota storage;
    private final NewsAnnouncer news;
    private final ServerContext site;
    private final Certificate authority;
    private final GroupCommit commits;
    /** Spares this relay's own appends from racing for a sequence number. The store decides all other races. */
    private final LoadingCache<ChannelId, Object> locks =
            Caffeine.newBuilder().weakValues().build(channel -> new Object());

    public Appends(
            ChannelStore store,
            Heads heads,
            StorageQuota storage,
            NewsAnnouncer news,
            ServerContext site,
            Certificate authority) {
        this.authority = authority;
        this.store = store;
        this.heads = heads;
        this.storage = storage;
        this.news = news;
        this.site = site;
        this.commits = new GroupCommit(store);
    }

    Appended append(Person caller, RelayRequest.Append request) {
        EntryHeader header = request.signed().header();
        if (!header.sender().equals(caller.id())) {
            throw new Refusal(Refusal.Code.FORBIDDEN, "An entry can only be appended by its sender.");
        }
        if (request.generation().filter(known -> known != heads.generation()).isPresent()) {
            return new Appended(Appended.Outcome.CONFLICT, 0);
        }
        boolean signed = request.signed().isSignedBy(caller);
        synchronized (locks.get(header.channel())) {
            return appendUnasked(caller, request, signed)
                    .orElseGet(() -> persist(() -> tryAppend(caller, request, signed)));
        }
    }

    /** Takes back an entry that a restore has lost. Its sender's signature stands in for their presence. */
    Appended putBack(UserId caller, Person sender, boolean revoked, Entry given, long generation) {
        if (generation != heads.generation()) {
            throw new Refusal(Refusal.Code.UNAVAILABLE, "The relay has just been restored again.");
        }
        requireSigned(given.signed().isSignedBy(sender));
        requireAttachments(given.header(), given.attachments());
        ChannelId channel = given.header().channel();
        // The time is only the caller's word, and expiry counts from it. It lay between the entry before and the
        // restore.
        Instant earliest =
                store.entry(channel, given.sequence() - 1).map(Entry::time).orElse(Instant.EPOCH);
        Instant claimed = Collections.min(List.of(given.time(), Instant.ofEpochMilli(generation - 1)));
        Entry entry = new Entry(
                given.sequence(), Collections.max(List.of(earliest, claimed)), given.signed(), given.attachments());
        synchronized (locks.get(channel)) {
            return persist(() -> tryPutBack(caller, sender, revoked, entry));
        }
    }

    /**
     * The usual case costs one insert and no query: if the remembered head is behind or the key is taken, the store's unique
     * indexes refuse it. Any other answer needs the true head.
     */
    private Optional<Appended> appendUnasked(Person caller, RelayRequest.Append request, boolean signed) {
        Heads.Head head = heads.remembered(request.signed().header().channel()).orElse(Heads.UNOPENED);
        try {
            // An opening may be that of a channel that has expired, whose first place is free again.
            if (head.sequence() == 0 || !isDue(caller, request, signed, head)) {
                return Optional.empty();
            }
        } catch (Refusal e) {
            if (e.isTemporary()) {
                throw e;
            }
            return Optional.empty();
        }
        return insert(head, entryAfter(head, request), Monitor.Event.ENTRY_STORED);
    }

    /** Judges an entry as of the head and inserts it right behind that; nothing if another relay got there first. */
    private Optional<Appended> tryAppend(Person caller, RelayRequest.Append request, boolean signed) {
        EntryHeader header = request.signed().header();
        ChannelId channel = header.channel();
        // The head is read first: a duplicate that this look-up misses then lies beyond it, and fails the insert.
        Heads.Head head = heads.of(channel);
        Optional<Long> earlier =
                head.sequence() == 0 ? Optional.empty() : store.sequenceOf(channel, header.sender(), header.key());
        if (earlier.isPresent()) {
            if (earlier.get() == head.sequence()) {
                // The attempt that stored it may have ended before anyone was told.
                news.announce(channel, head, head.sequence());
            }
            return Optional.of(new Appended(Appended.Outcome.DUPLICATE, earlier.get()));
        }
        return isDue(caller, request, signed, head)
                ? insert(head, entryAfter(head, request), Monitor.Event.ENTRY_STORED)
                : Optional.of(new Appended(Appended.Outcome.CONFLICT, head.sequence()));
    }

    /** Refuses an entry that may not follow {@code head}; false if it asks for another head. */
    private boolean isDue(Person caller, RelayRequest.Append request, boolean signed, Heads.Head head) {
        EntryHeader header = request.signed().header();
        head.membership().authorize(header, caller.email(), authority);
        requireSigned(signed);
        if (request.ifHead().filter(expected -> expected != head.sequence()).isPresent()) {
            return false;
        }
        ChannelReads.requireReached(head, header.seen(), "seen");
        requireAttachments(header, request.attachments());
        requireChunks(header.channel(), header.message());
        requireChunks(header.channel(), header.note());
        return true;
    }

    private Optional<Appended> tryPutBack(UserId caller, Person sender, boolean revoked, Entry entry) {
        EntryHeader header = entry.header();
        Heads.Head head = heads.of(header.channel());
        if (entry.sequence() == head.sequence() + 1
                && store.sequenceOf(header.channel(), header.sender(), header.key())
                        .filter(at -> at <= head.sequence())
                        .isEmpty()) {
            head.membership().authorize(header, sender.email(), authority);
            if (revoked
                    && header.change().filter(Change.Leave.class::isInstance).isEmpty()) {
                // Nothing shows when it was signed, and the keys may be a thief's by now.
                throw new Refusal(Refusal.Code.FORBIDDEN, "An entry of an account that has ended cannot be put back.");
            }
            ChannelReads.requireReached(head, header.seen(), "seen");
            return insert(head, entry, Monitor.Event.ENTRY_PUT_BACK);
        }
        if (store.entry(header.channel(), entry.sequence())
                .filter(stored -> stored.signed().equals(entry.signed()))
                .isPresent()) {
            return Optional.of(new Appended(Appended.Outcome.DUPLICATE, entry.sequence()));
        }
        return Optional.of(new Appended(Appended.Outcome.CONFLICT, head.readableBy(caller)));
    }

    private Optional<Appended> insert(Heads.Head head, Entry entry, Monitor.Event event) {
        EntryHeader header = entry.header();
        int size = entry.toFields().encode().length();
        // Someone whose share is full can still leave, and so delete their account.
        if (header.change().filter(Change.Leave.class::isInstance).isEmpty()) {
            storage.requireRoom(header.sender(), size);
        }
        if (!commits.insert(entry)) {
            return Optional.empty();
        }
        storage.charge(header.sender(), size);
        site.monitor().count(event);
        news.announce(header.channel(), heads.remember(header.channel(), head.after(entry)), entry.sequence());
        return Optional.of(new Appended(Appended.Outcome.STORED, entry.sequence()));
    }

    private Entry entryAfter(Heads.Head head, RelayRequest.Append request) {
        return new Entry(
                head.sequence() + 1,
                Instant.ofEpochMilli(site.clock().millis()),
                request.signed(),
                request.attachments());
    }

    private static Appended persist(Supplier<Optional<Appended>> attempt) {
        for (int i = 0; i < ATTEMPTS; i++) {
            Optional<Appended> outcome = attempt.get();
            if (outcome.isPresent()) {
                return outcome.get();
            }
        }
        throw new Refusal(Refusal.Code.UNAVAILABLE, "The channel is too busy. Try again.");
    }

    private static void requireSigned(boolean signed) {
        if (!signed) {
            throw new Refusal(Refusal.Code.FORBIDDEN, "The entry's signature is not its sender's.");
        }
    }

    private static void requireAttachments(EntryHeader header, List<Bytes> attachments) {
        List<Body> small = Stream.of(header.message(), header.note())
                .filter(Body::isAttached)
                .toList();
        if (attachments.size() > small.size()
                || !attachments.stream().map(Body::of).collect(toSet()).equals(Set.copyOf(small))) {
            throw Refusal.malformed("the attachments are not the small bodies that the header describes");
        }
    }

    private void requireChunks(ChannelId channel, Body body) {
        if (body.isAttached()) {
            return;
        }
        int remaining = body.size();
        for (Bytes digest : body.chunks()) {
            int size = store.chunkSize(channel, digest)
                    .orElseThrow(
                            () -> new Refusal(Refusal.Code.NOT_FOUND, "A chunk of this entry has not been put yet."));
            if (size != Math.min(remaining, Limits.CHUNK_BYTES)) {
                throw Refusal.malformed("a chunk does not have the size that the header gives it");
            }
            remaining -= size;
        }
    }
}
