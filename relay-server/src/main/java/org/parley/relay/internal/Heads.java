package org.parley.relay.internal;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.parley.relay.internal.store.Store;
import org.parley.wire.internal.ChannelId;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.log.Entry;
import org.parley.wire.internal.log.Membership;

/**
 * Finds a channel's head, and its membership as of that head.
 *
 * <p>The head always comes from the store, which other relays may be writing to. A log only grows, so a remembered
 * membership never goes wrong; it only needs the changes made since.
 */
final class Heads {
    private static final int REMEMBERED = 4096;
    private static final Head UNOPENED = new Head(0, Membership.UNOPENED);

    private final Store store;
    private final Map<ChannelId, Head> recent = Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<ChannelId, Head> eldest) {
            return size() > REMEMBERED;
        }
    });

    record Head(long sequence, Membership membership) {
        Head after(Entry entry) {
            return new Head(entry.sequence(), membership.after(entry.header(), entry.sequence()));
        }

        /** The last entry that a user may read; a refusal for a stranger. */
        long readableBy(UserId user) {
            return membership.readableUpTo(user, sequence);
        }
    }

    Heads(Store store) {
        this.store = store;
    }

    Head of(ChannelId channel) {
        Head known = recent.getOrDefault(channel, UNOPENED);
        long last = store.head(channel);
        if (last == known.sequence()) {
            return known;
        }
        Head head = last > known.sequence() ? known : UNOPENED;
        for (Entry change : store.changes(channel, head.sequence(), last)) {
            head = head.after(change);
        }
        return remember(channel, new Head(last, head.membership()));
    }

    Head remember(ChannelId channel, Head head) {
        recent.put(channel, head);
        return head;
    }
}
