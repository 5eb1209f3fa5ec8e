package org.parley.relay.internal.store;

import java.util.ArrayList;
import java.util.List;
import org.parley.wire.Refusal;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.log.Entry;

/** Copies one store into another, which is how a relay is backed up, restored and moved. */
public final class Transfer {
    private static final int PAGE_BYTES = 8 << 20;
    /** Most channels are small, so entries of many go into one commit. */
    private static final int BATCH = 500;

    private final ChannelStore from;
    private final ChannelStore to;
    private final List<Entry> batch = new ArrayList<>();

    private Transfer(ChannelStore from, ChannelStore to) {
        this.from = from;
        this.to = to;
    }

    /**
     * Fills a store that was opened {@linkplain ChannelStore#UNFINISHED unfinished}, and then gives it a generation. No relay serves
     * from it until then. Relays may be using the source: each channel is copied whole as of some moment.
     *
     * @return the number of channels
     */
    public static long copy(ChannelStore from, ChannelStore to, long generation) {
        if (to.generation() != ChannelStore.UNFINISHED) {
            throw new Refusal(
                    Refusal.Code.TAKEN,
                    "A relay has used that store already, and nothing is overwritten. Move it away, or name a new database.");
        }
        // An earlier copy that was cut short may have come from another source.
        to.channels().forEach(to::purge);
        Transfer transfer = new Transfer(from, to);
        long channels = from.channels().filter(transfer::copyChannel).count();
        transfer.flush();
        to.setGeneration(generation);
        return channels;
    }

    /** Chunks come last, since those of every entry up to the head were written before it. */
    private boolean copyChannel(ChannelId channel) {
        long head = from.head(channel);
        for (long after = 0; after < head; ) {
            List<Entry> page = from.entries(channel, after, head, PAGE_BYTES);
            if (page.isEmpty()) {
                break;
            }
            batch.addAll(page);
            after = page.get(page.size() - 1).sequence();
            if (batch.size() >= BATCH) {
                flush();
            }
        }
        from.chunks(channel)
                .forEach(chunk ->
                        from.chunk(channel, chunk.digest()).ifPresent(content -> to.putChunk(channel, chunk, content)));
        from.state(channel).filter(state -> state.asOf() <= head).ifPresent(state -> to.setState(channel, state));
        if (from.head(channel) == ChannelStore.EXPIRED) {
            flush();
            to.purge(channel);
            to.bury(channel, 0);
            return false;
        }
        return head > 0;
    }

    private void flush() {
        if (!batch.isEmpty() && to.insert(batch).contains(false)) {
            throw new Refusal(
                    Refusal.Code.TAKEN, "Something else is writing to the new store. Start again with an empty one.");
        }
        batch.clear();
    }
}
