package org.parley.relay.internal;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.Membership;

/**
 * Finds a channel's head, and its membership as of that head.
 *
 * <p>Other relays may be writing to the store. Within a generation a log only grows, so a remembered head may be behind but
 * is never wrong; it only needs the changes made since.
 */
public final class Heads {
    static final Head UNOPENED = new Head(0, Membership.UNOPENED);

    private static final int REMEMBERED_MEMBERS = 1_000_000;
    /** Far below the least time after which a channel expires, so that no head outlives the entries before it. */
    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(10);

    private final ChannelStore store;
    private final Cache<ChannelId, Head> recent = Caffeine.newBuilder()
            .maximumWeight(REMEMBERED_MEMBERS)
            .weigher((ChannelId channel, Head head) -> 8
                    + head.membership().members().size()
                    + head.membership().former().size()
                    + head.membership()
                            .invitation()
                            .map(link -> link.guests().size()
                                    + link.preview().map(Bytes::length).orElse(0) / UserId.LENGTH)
                            .orElse(0))
            .expireAfterWrite(REMEMBERED_FOR)
            .build();
    private volatile long generation;

    record Head(long sequence, Membership membership) {
        Head after(Entry entry) {
            return new Head(entry.sequence(), membership.after(entry.header(), entry.sequence()));
        }

        /** The last entry that a user may read; a refusal for a stranger. */
        long readableBy(UserId user) {
            return membership.readableUpTo(user, sequence);
        }

        /** Refuses all but present and former members. */
        void requireReader(UserId user) {
            if (!membership.former().containsKey(user)) {
                membership.requireMember(user);
            }
        }
    }

    public Heads(ChannelStore store) {
        this.store = store;
        this.generation = store.generation();
    }

    long generation() {
        return generation;
    }

    /** Forgets all if the store has been restored under this relay. */
    public void checkGeneration() {
        long now = store.generation();
        if (now != generation) {
            recent.invalidateAll();
            generation = now;
        }
    }

    /** The head as the store has it now. */
    Head of(ChannelId channel) {
        Head known = remembered(channel).orElse(UNOPENED);
        return advance(channel, known, store.head(channel));
    }

    /** The head at a sequence number that the store has reached, or at a later one. */
    Head reaching(ChannelId channel, long sequence) {
        Head known = remembered(channel).orElse(UNOPENED);
        return known.sequence() >= sequence ? known : advance(channel, known, sequence);
    }

    Optional<Head> remembered(ChannelId channel) {
        return Optional.ofNullable(recent.getIfPresent(channel));
    }

    Head remember(ChannelId channel, Head head) {
        recent.put(channel, head);
        return head;
    }

    void forget(ChannelId channel) {
        recent.invalidate(channel);
    }

    private Head advance(ChannelId channel, Head known, long last) {
        if (last == ChannelStore.EXPIRED) {
            forget(channel);
            throw new Refusal(
                    Refusal.Code.EXPIRED, "The server has deleted this at the end of the time for which it keeps it.");
        }
        if (last == known.sequence()) {
            return known;
        }
        Head head = last > known.sequence() ? known : UNOPENED;
        List<Entry> changes;
        do {
            changes = store.changes(channel, head.sequence(), last);
            for (Entry change : changes) {
                head = head.after(change);
            }
        } while (changes.size() == ChannelStore.PAGE);
        return remember(channel, new Head(last, head.membership()));
    }
}
