package org.parley.api.spi;

import java.util.List;
import java.util.Optional;
import org.parley.api.Codec;

/**
 * Items that two parties deposited in one step of an earlier run. That run's log, which both parties and all their
 * devices share, records who has reserved which.
 */
public interface Lot {
    int ID_BYTES = 32;

    /** Consecutive items of a lot. */
    record Span(int from, int count) {}

    /** What a depositor tells the others. */
    record Receipt(int partner, int count) {
        public static final Codec<Receipt> CODEC = Codec.integer(0, Integer.MAX_VALUE)
                .times(2)
                .map(pair -> new Receipt(pair.get(0), pair.get(1)), it -> List.of(it.partner, it.count));
    }

    /** The same for both parties. */
    byte[] id();

    /** Durably reserves up to {@code count} items for a step of the present run, or finds those reserved for it before. */
    Optional<Span> reserve(String step, int count);

    /** What the partner has reserved for a step of the present run, provided that no earlier reservation overlaps it. */
    Optional<Span> reservedByPartner(String step);

    /** This party's items in a span, one after another. */
    byte[] read(Span span);
}
