package org.parley.relay.internal;

import java.util.function.BiConsumer;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.rpc.Push;

/** Tells a channel's members who are connected here that it has grown. */
public record NewsAnnouncer(Heads heads, BiConsumer<UserId, Push> tell) {
    /** Tells the members, and those whom an entry from {@code sequence} on removed. */
    void announce(ChannelId channel, Heads.Head head, long sequence) {
        Push news = new Push.News(channel, head.sequence());
        head.membership().members().forEach(member -> tell.accept(member, news));
        head.membership().former().forEach((user, left) -> {
            if (left >= sequence) {
                tell.accept(user, new Push.News(channel, left));
            }
        });
    }

    /** For an entry that another relay has stored. The store is asked only if the members may have changed. */
    void fromElsewhere(ChannelId channel, long sequence, boolean changesMembers) {
        Heads.Head head = heads.remembered(channel)
                .filter(known -> !changesMembers && known.sequence() == sequence - 1)
                .map(known -> heads.remember(channel, new Heads.Head(sequence, known.membership())))
                .orElseGet(() -> heads.reaching(channel, sequence));
        announce(channel, head, sequence);
    }
}
