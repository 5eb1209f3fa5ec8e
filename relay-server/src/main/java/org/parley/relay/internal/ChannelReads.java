package org.parley.relay.internal;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.RunState;
import org.parley.wire.spi.rpc.EntryPage;
import org.parley.wire.spi.rpc.Listing;
import org.parley.wire.spi.rpc.SealedPreview;

/** The rules for reading a log, and for the chunks and the state that lie beside it. */
public final class ChannelReads {
    static final int LISTED_CHANNELS = 500;

    /** Leaves room in a frame for what surrounds a page's entries. */
    private static final int PAGE_BYTES = Limits.FRAME_BYTES - 1024;

    private static final Duration REPORTED_WITHIN = Duration.ofDays(30);

    private final ChannelStore store;
    private final Heads heads;
    private final StorageQuota storage;
    private final Clock clock;

    public ChannelReads(ChannelStore store, Heads heads, StorageQuota storage, Clock clock) {
        this.store = store;
        this.heads = heads;
        this.storage = storage;
        this.clock = clock;
    }

    long generation() {
        return heads.generation();
    }

    EntryPage read(UserId user, ChannelId channel, long after) {
        if (after < 0) {
            throw Refusal.malformed("field after is negative");
        }
        long last = heads.of(channel).readableBy(user);
        List<Entry> entries = after < last ? store.entries(channel, after, last, PAGE_BYTES) : List.of();
        return new EntryPage(entries, last, clock.instant(), generation());
    }

    SealedPreview preview(ChannelId channel, Bytes pass) {
        return new SealedPreview(
                heads.of(channel).membership().previewFor(pass, channel),
                store.state(channel).filter(RunState::ended).isPresent());
    }

    Listing list(UserId user, Optional<ChannelId> after) {
        List<ChannelId> found = store.channelsOf(user, after, LISTED_CHANNELS + 1);
        Map<ChannelId, Long> last = store.heads(found);
        List<Listing.Item> items = found.stream()
                .limit(LISTED_CHANNELS)
                .filter(channel -> last.getOrDefault(channel, 0L) > 0)
                .map(channel -> new Listing.Item(
                        channel,
                        heads.reaching(channel, last.getOrDefault(channel, 0L)).readableBy(user)))
                .toList();
        return new Listing(items, found.size() > LISTED_CHANNELS, generation());
    }

    /** Anyone may: so does the opener before the first entry, and so does a member whose joining a restore has lost. */
    void putChunk(UserId user, ChannelId channel, Bytes content) {
        long charged = ChannelStore.Chunk.charge(content.length());
        storage.requireRoom(user, charged);
        store.putChunk(channel, ChannelStore.Chunk.of(content, user, clock.instant()), content);
        storage.charge(user, charged);
    }

    Bytes chunk(UserId user, ChannelId channel, Bytes digest) {
        heads.of(channel).requireReader(user);
        return store.chunk(channel, digest)
                .orElseThrow(() -> new Refusal(Refusal.Code.NOT_FOUND, "This channel has no such chunk."));
    }

    List<Bytes> lacking(UserId user, ChannelId channel, List<Bytes> digests) {
        heads.of(channel).requireReader(user);
        return digests.stream()
                .filter(digest -> store.chunkSize(channel, digest).isEmpty())
                .toList();
    }

    void setState(UserId user, ChannelId channel, RunState state) {
        Heads.Head head = heads.of(channel);
        head.membership().requireMember(user);
        requireReached(head, state.asOf(), "asOf");
        // Or else any member could have a chat that has long been quiet deleted at the next sweep.
        boolean ended = state.ended()
                && store.entry(channel, head.sequence())
                        .filter(last -> last.time().plus(REPORTED_WITHIN).isAfter(clock.instant()))
                        .isPresent();
        // A state is not charged for, so it holds no more ids than the log does.
        List<UserId> members = state.waitingFor().stream()
                .distinct()
                .filter(head.membership().members()::contains)
                .toList();
        store.setState(channel, new RunState(state.asOf(), state.step(), members, ended));
    }

    void requireMember(UserId user, ChannelId channel) {
        heads.of(channel).membership().requireMember(user);
    }

    static void requireReached(Heads.Head head, long sequence, String field) {
        if (sequence > head.sequence()) {
            throw Refusal.malformed(
                    "field " + field + " is " + sequence + ", but the channel ends at entry " + head.sequence());
        }
    }
}
