package org.parley.relay.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.relay.spi.Retention;
import org.parley.server.spi.Monitor;
import org.parley.server.spi.ServerContext;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.log.Entry;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes the channels whose time is up. Any number of relays may sweep at once, and a sweep may be cut short. */
public record Expiry(ChannelStore store, Heads heads, StorageQuota storage, Retention retention, ServerContext site) {
    private static final Logger LOG = LoggerFactory.getLogger(Expiry.class);

    public void sweep() {
        long expired = store.channels()
                .takeWhile(channel -> !Thread.currentThread().isInterrupted())
                .filter(this::expire)
                .count();
        if (expired > 0) {
            storage.recount();
            LOG.atInfo().addKeyValue("channels", expired).log("Channels have expired");
        }
    }

    private boolean expire(ChannelId channel) {
        long head = store.head(channel);
        if (head == ChannelStore.EXPIRED) {
            if (!store.changes(channel, 0, 1).isEmpty()
                    || !store.chunks(channel, Bytes.EMPTY).isEmpty()) {
                store.purge(channel);
            }
            return false;
        }
        if (head == 0) {
            // Chunks were put for an opening that never came.
            if (store.chunks(channel).allMatch(chunk -> isOlder(chunk.time(), Retention.LEAST))) {
                store.dropChunks(channel);
            }
            return false;
        }
        if (!isDue(channel, head) || !store.bury(channel, head)) {
            return false;
        }
        heads.forget(channel);
        store.purge(channel);
        site.monitor().count(Monitor.Event.CHANNEL_EXPIRED);
        return true;
    }

    private boolean isDue(ChannelId channel, long head) {
        Optional<Entry> last = store.entry(channel, head).filter(entry -> isOlder(entry.time(), Retention.LEAST));
        if (last.isEmpty()) {
            return false;
        }
        boolean deserted = last.get().header().change().isPresent()
                && heads.reaching(channel, head).membership().members().isEmpty();
        Optional<Duration> kept = deserted
                ? retention.ended()
                : store.state(channel).flatMap(state -> state.ended() ? retention.ended() : retention.unfinished());
        return kept.filter(time -> isOlder(last.get().time(), time)).isPresent();
    }

    private boolean isOlder(Instant time, Duration than) {
        return time.isBefore(site.clock().instant().minus(than));
    }
}
