package org.parley.relay.internal.store;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.log.RunState;

/** What both stores derive from the things they keep. */
final class Records {
    private Records() {}

    static Entry entry(Bytes encoded) {
        return Entry.from(Fields.decode(encoded));
    }

    static RunState state(Bytes encoded) {
        return RunState.from(Fields.decode(encoded));
    }

    /** Orders reports of a run's state: a lower rank never replaces a higher one. */
    static long rank(RunState state) {
        return 2 * state.asOf() + (state.ended() ? 1 : 0);
    }

    /** The lesser of two ids, either of which may be missing. */
    static Optional<ChannelId> least(Optional<ChannelId> one, Optional<ChannelId> other) {
        return Stream.concat(one.stream(), other.stream()).min(Comparator.comparing(ChannelId::toString));
    }

    static List<UserId> added(EntryHeader header) {
        return header.change().map(change -> change.added(header.sender())).orElse(List.of());
    }

    /** Sorts before every channel id if there is no {@code after}. */
    static Bytes lowerBound(Optional<ChannelId> after) {
        return after.map(ChannelId::bytes).orElse(Bytes.EMPTY);
    }

    /** Accepts records until their lengths add up to more than {@code maxBytes}. */
    static Predicate<Bytes> budget(long maxBytes) {
        AtomicLong spent = new AtomicLong();
        return encoded -> spent.addAndGet(encoded.length()) <= maxBytes;
    }
}
