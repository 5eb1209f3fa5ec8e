package org.parley.multiset.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.parley.api.ProtocolFault;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;

/** Sorts elements into bins by a salted hash. All copies of an element share a bin. */
final class Bins {
    /** A slot, its place among the party's slots, and the bin in which it is tested. */
    record Placed(ElementCopy slot, int index, int bin) {}

    private final int count;
    private final byte[] salt;

    Bins(int count, byte[] salt) {
        this.count = count;
        this.salt = salt;
    }

    /** What stops a run whose salt makes a bin overflow or a table unsolvable. It is the only outcome that is not padded. */
    static ProtocolFault unluckySalt() {
        return new ProtocolFault(
                "By a chance of less than one in a million million, this run's random salt does not suit one of the lists. Start a new run.");
    }

    /** Padding is dealt round the bins, since it is tested like an element. */
    Placed place(ElementCopy slot, int index) {
        if (count == 1) {
            return new Placed(slot, index, 0);
        }
        byte[] hash = new Hash("multiset-bin")
                .add(salt)
                .add(slot.element().getBytes(UTF_8))
                .finish();
        return new Placed(
                slot,
                index,
                slot.isPadding() ? index % count : (int) ((ByteBuffer.wrap(hash).getLong() >>> 1) % count));
    }

    /** The slots by bin, so that neighbours are tested against the same polynomial. */
    List<Placed> sorted(List<ElementCopy> slots) {
        return IntStream.range(0, slots.size())
                .mapToObj(i -> place(slots.get(i), i))
                .sorted(Comparator.comparingInt(Placed::bin))
                .collect(toList());
    }

    /** Each bin's elements, padded to the capacity. */
    List<List<ElementCopy>> padded(List<ElementCopy> slots, int capacity) {
        List<List<ElementCopy>> bins = Lists.tabulate(count, bin -> new ArrayList<>());
        sorted(slots).stream()
                .filter(placed -> !placed.slot().isPadding())
                .forEach(placed -> bins.get(placed.bin()).add(placed.slot()));
        for (List<ElementCopy> bin : bins) {
            if (bin.size() > capacity) {
                throw unluckySalt();
            }
            bin.addAll(Collections.nCopies(capacity - bin.size(), ElementCopy.PADDING));
        }
        return bins;
    }
}
