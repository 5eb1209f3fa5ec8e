package org.parley.relay.internal.store;

import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;

/** Word between the relays that share a store. It only wakes them: any of it may be lost. */
public interface Feed extends AutoCloseable {
    /** Called on the feed's own thread, for what other relays have done. */
    interface Listener {
        void appended(ChannelId channel, long sequence, boolean changesMembers);

        void heard(Bytes notice);

        /** The feed was interrupted, and goes on. */
        void resumed();
    }

    /** Tells the other relays. This may block. */
    void tell(Bytes notice);

    @Override
    void close();
}
