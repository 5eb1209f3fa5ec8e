package org.parley.relay.internal.store;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.ChannelId;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.log.Entry;
import org.parley.wire.internal.log.RunState;

/**
 * The durable part of a relay. Several relays may share one, and none needs a transaction.
 *
 * <p>A write is durable when it returns. A failure is a {@link Refusal} with the code {@code UNAVAILABLE}, after which
 * the write may or may not have happened.
 */
public interface Store extends AutoCloseable {
    String FORMAT = "relay store";
    int VERSION = 1;

    /**
     * Commits an entry and its change of membership in one insert.
     *
     * @return false if its channel has an entry with that sequence number, or with that sender and key
     */
    boolean insert(Entry entry);

    /** The channel's last sequence number, or 0. */
    long head(ChannelId channel);

    Optional<Long> sequenceOf(ChannelId channel, UserId sender, String key);

    /** The entries in ({@code after}, {@code upTo}], in order, for as long as their encodings fit {@code maxBytes}. */
    List<Entry> entries(ChannelId channel, long after, long upTo, long maxBytes);

    /** Those entries in ({@code after}, {@code upTo}] that change the membership, in order. */
    List<Entry> changes(ChannelId channel, long after, long upTo);

    /** The channels that a user was ever added to, in order of their ids. */
    List<ChannelId> channelsOf(UserId user, Optional<ChannelId> after, int limit);

    /** Keeps a chunk under its SHA-256. Putting it again changes nothing. */
    void putChunk(ChannelId channel, Bytes content);

    Optional<Bytes> chunk(ChannelId channel, Bytes digest);

    Optional<Integer> chunkSize(ChannelId channel, Bytes digest);

    /** Keeps a state, unless one for a later head is there, or one for the same head that alone says "ended". */
    void setState(ChannelId channel, RunState state);

    Optional<RunState> state(ChannelId channel);

    /** Every channel that has an entry or a chunk. For inspection, not for serving. */
    Set<ChannelId> channels();

    /** Every chunk of a channel. For inspection, not for serving. */
    List<Bytes> chunks(ChannelId channel);

    @Override
    void close();
}
