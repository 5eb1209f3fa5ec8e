package org.parley.relay.internal.store;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.RunState;

/**
 * The durable part of a relay. Several relays may share one, and none needs a transaction.
 *
 * <p>A write is durable when it returns. A failure is a {@link Refusal} with the code {@code UNAVAILABLE}, after which
 * the write may or may not have happened.
 */
public interface ChannelStore extends AutoCloseable {
    String FORMAT = "relay store";
    int VERSION = 1;

    /** How many changes or chunks one call returns, so that no channel can fill the heap. */
    int PAGE = 64;

    /** The head of a channel that has expired. */
    long EXPIRED = -1;

    /** The generation of a store that is still being copied into. */
    long UNFINISHED = 0;

    /** What is known of a chunk besides its content. */
    record Chunk(Bytes digest, int size, UserId payer, Instant time) {
        public static Chunk of(Bytes content, UserId payer, Instant time) {
            return new Chunk(content.sha256(), content.length(), payer, Instant.ofEpochMilli(time.toEpochMilli()));
        }

        /** What a chunk of this size counts towards storage. Its record takes room too, however small the content. */
        public static long charge(int size) {
            return size + 128L;
        }
    }

    long generation();

    void setGeneration(long generation);

    /** Writes something of no meaning, to see whether writes succeed. */
    void probe();

    /**
     * Commits each entry and its change of membership in one insert.
     *
     * @return for each, false if its channel has an entry with that sequence number, or with that sender and key
     */
    List<Boolean> insert(List<Entry> entries);

    /** Each channel's last sequence number, or {@link #EXPIRED}. Those without an entry are left out. */
    Map<ChannelId, Long> heads(List<ChannelId> channels);

    /** The channel's last sequence number, 0 or {@link #EXPIRED}. */
    long head(ChannelId channel);

    Optional<Long> sequenceOf(ChannelId channel, UserId sender, String key);

    /** The entries in ({@code after}, {@code upTo}], in order, for as long as their encodings fit {@code maxBytes}. */
    List<Entry> entries(ChannelId channel, long after, long upTo, long maxBytes);

    default Optional<Entry> entry(ChannelId channel, long sequence) {
        return entries(channel, sequence - 1, sequence, Long.MAX_VALUE).stream().findFirst();
    }

    /** The first {@link #PAGE} entries in ({@code after}, {@code upTo}] that change the membership, in order. */
    List<Entry> changes(ChannelId channel, long after, long upTo);

    /** The channels that a user was ever added to, in order of their ids. */
    List<ChannelId> channelsOf(UserId user, Optional<ChannelId> after, int limit);

    /** Putting a chunk again changes nothing. */
    void putChunk(ChannelId channel, Chunk chunk, Bytes content);

    Optional<Bytes> chunk(ChannelId channel, Bytes digest);

    Optional<Integer> chunkSize(ChannelId channel, Bytes digest);

    /** The first {@link #PAGE} of a channel's chunks behind a digest, in order. */
    List<Chunk> chunks(ChannelId channel, Bytes after);

    /** All of them, fetched as the stream is read. */
    default Stream<Chunk> chunks(ChannelId channel) {
        return Stream.iterate(
                        chunks(channel, Bytes.EMPTY),
                        page -> !page.isEmpty(),
                        page -> page.size() < PAGE
                                ? List.of()
                                : chunks(channel, page.get(PAGE - 1).digest()))
                .flatMap(List::stream);
    }

    /** Keeps a state, unless one for a later head is there, or one for the same head that alone says "ended". */
    void setState(ChannelId channel, RunState state);

    Optional<RunState> state(ChannelId channel);

    /** The size of a user's entries and of the chunks that they have put. */
    long bytesOf(UserId user);

    /** {@link #bytesOf} everyone who has stored something. For operators, not for serving. */
    Map<UserId, Long> usage();

    /** The next channel in order of ids that has an entry, a chunk or a tombstone. */
    Optional<ChannelId> channelAfter(Optional<ChannelId> after);

    /** Every such channel, fetched as the stream is read. */
    default Stream<ChannelId> channels() {
        return Stream.iterate(channelAfter(Optional.empty()), Optional::isPresent, this::channelAfter)
                .map(Optional::orElseThrow);
    }

    /** Makes a channel {@link #EXPIRED}. The tombstone takes the place behind {@code head}, so it loses to a new entry there. */
    boolean bury(ChannelId channel, long head);

    void dropChunks(ChannelId channel);

    /** Deletes all of a channel but its tombstone. */
    void purge(ChannelId channel);

    /** Starts to tell of what other relays do in this store, if it can be shared. */
    default Optional<Feed> follow(Feed.Listener listener) {
        return Optional.empty();
    }

    @Override
    void close();
}
