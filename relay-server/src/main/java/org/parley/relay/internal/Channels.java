package org.parley.relay.internal;

import static java.util.stream.Collectors.toSet;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.parley.relay.internal.store.Store;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.ChannelId;
import org.parley.wire.internal.Limits;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.log.Body;
import org.parley.wire.internal.log.Entry;
import org.parley.wire.internal.log.Header;
import org.parley.wire.internal.log.Membership;
import org.parley.wire.internal.log.RunState;
import org.parley.wire.internal.pki.Person;
import org.parley.wire.internal.rpc.Appended;
import org.parley.wire.internal.rpc.Listing;
import org.parley.wire.internal.rpc.Page;
import org.parley.wire.internal.rpc.Push;
import org.parley.wire.internal.rpc.RelayRequest;

/** The rules of reading and appending, over any {@link Store}. */
final class Channels {
    static final int LISTED_CHANNELS = 500;

    /** Leaves room in a frame for what surrounds a page's entries. */
    private static final int PAGE_BYTES = Limits.FRAME_BYTES - 1024;

    private static final int ATTEMPTS = 200;

    private final Store store;
    private final Heads heads;
    private final Clock clock;
    private final BiConsumer<UserId, Push> tell;

    /** Spares this relay's own appends from racing for a sequence number. The store decides all other races. */
    private final Object[] locks = Stream.generate(Object::new).limit(1024).toArray();

    Channels(Store store, Clock clock, BiConsumer<UserId, Push> tell) {
        this.store = store;
        this.heads = new Heads(store);
        this.clock = clock;
        this.tell = tell;
    }

    Appended append(Person caller, RelayRequest.Append request) {
        Header header = request.signed().header();
        if (!header.sender().equals(caller.id())) {
            throw new Refusal(Refusal.Code.FORBIDDEN, "An entry can only be appended by its sender.");
        }
        synchronized (locks[Math.floorMod(header.channel().hashCode(), locks.length)]) {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                Optional<Appended> outcome = tryAppend(caller, request);
                if (outcome.isPresent()) {
                    return outcome.get();
                }
            }
        }
        throw new Refusal(Refusal.Code.UNAVAILABLE, "The channel is too busy. Try again.");
    }

    /** Judges an entry as of the head and inserts it right behind that; nothing if another relay got there first. */
    private Optional<Appended> tryAppend(Person caller, RelayRequest.Append request) {
        Header header = request.signed().header();
        ChannelId channel = header.channel();
        // The head is read first: a duplicate that this look-up misses then lies beyond it, and fails the insert.
        Heads.Head head = heads.of(channel);
        Optional<Long> earlier = store.sequenceOf(channel, header.sender(), header.key());
        if (earlier.isPresent()) {
            if (earlier.get() == head.sequence()) {
                // The attempt that stored it may have ended before anyone was told.
                announce(channel, head);
            }
            return Optional.of(new Appended(Appended.Outcome.DUPLICATE, earlier.get()));
        }
        head.membership().authorize(header, caller.email());
        if (!request.signed().isSignedBy(caller)) {
            throw new Refusal(Refusal.Code.FORBIDDEN, "The entry's signature is not its sender's.");
        }
        if (request.ifHead().filter(expected -> expected != head.sequence()).isPresent()) {
            return Optional.of(new Appended(Appended.Outcome.CONFLICT, head.sequence()));
        }
        requireReached(head, header.seen(), "seen");
        requireAttachments(header, request.attachments());
        requireChunks(channel, header.message());
        requireChunks(channel, header.note());
        Entry entry = new Entry(
                head.sequence() + 1, Instant.ofEpochMilli(clock.millis()), request.signed(), request.attachments());
        if (!store.insert(entry)) {
            return Optional.empty();
        }
        announce(channel, heads.remember(channel, head.after(entry)));
        return Optional.of(new Appended(Appended.Outcome.STORED, entry.sequence()));
    }

    Page read(UserId user, ChannelId channel, long after) {
        if (after < 0) {
            throw Refusal.malformed("field after is negative");
        }
        long last = heads.of(channel).readableBy(user);
        List<Entry> entries = after < last ? store.entries(channel, after, last, PAGE_BYTES) : List.of();
        return new Page(entries, last, clock.instant());
    }

    Listing list(UserId user, Optional<ChannelId> after) {
        List<ChannelId> found = store.channelsOf(user, after, LISTED_CHANNELS + 1);
        List<Listing.Item> items = found.stream()
                .limit(LISTED_CHANNELS)
                .map(channel -> new Listing.Item(channel, heads.of(channel).readableBy(user)))
                .toList();
        return new Listing(items, found.size() > LISTED_CHANNELS);
    }

    void putChunk(UserId user, ChannelId channel, Bytes content) {
        Heads.Head head = heads.of(channel);
        if (head.sequence() > 0) {
            head.membership().requireMember(user);
        }
        store.putChunk(channel, content);
    }

    Bytes chunk(UserId user, ChannelId channel, Bytes digest) {
        Membership membership = heads.of(channel).membership();
        if (!membership.former().containsKey(user)) {
            membership.requireMember(user);
        }
        return store.chunk(channel, digest)
                .orElseThrow(() -> new Refusal(Refusal.Code.NOT_FOUND, "This channel has no such chunk."));
    }

    void setState(UserId user, ChannelId channel, RunState state) {
        Heads.Head head = heads.of(channel);
        head.membership().requireMember(user);
        requireReached(head, state.asOf(), "asOf");
        store.setState(channel, state);
    }

    void requireMember(UserId user, ChannelId channel) {
        heads.of(channel).membership().requireMember(user);
    }

    /** Tells the members, and those whom the last entry removed. */
    private void announce(ChannelId channel, Heads.Head head) {
        Push news = new Push.News(channel, head.sequence());
        head.membership().members().forEach(member -> tell.accept(member, news));
        head.membership().former().forEach((user, left) -> {
            if (left == head.sequence()) {
                tell.accept(user, news);
            }
        });
    }

    private static void requireReached(Heads.Head head, long sequence, String field) {
        if (sequence > head.sequence()) {
            throw Refusal.malformed(
                    "field " + field + " is " + sequence + ", but the channel ends at entry " + head.sequence());
        }
    }

    private static void requireAttachments(Header header, List<Bytes> attachments) {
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
