package org.parley.client.channel.internal;

import java.util.Set;
import org.parley.wire.spi.ChannelId;

/** Whoever looks after the branch that a channel gives up when a restored relay has gone on another way. */
public interface LostHistory {
    /** Durably keeps the channel's log as it is now. */
    void keep(Channel channel);

    /** The relay's generations from which a branch of this channel is still kept. */
    Set<Long> generationsOf(ChannelId channel);

    /** Throws a {@link ChannelFault} while nothing may be posted, because of what was lost. */
    void requireSafe(Channel channel);

    /** Says this user's part of the kept branches again. It must come before they take any step in the channel. */
    void mend(Channel channel);
}
