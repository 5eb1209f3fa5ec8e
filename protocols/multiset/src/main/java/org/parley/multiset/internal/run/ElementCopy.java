package org.parley.multiset.internal.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.parley.multiset.Multiset;

/** One copy of an element, counting from 1, or padding. */
record ElementCopy(String element, int copy) {
    static final ElementCopy PADDING = new ElementCopy("", 0);

    /** Every copy of every element, and then padding up to {@code size}. */
    static List<ElementCopy> padded(Multiset multiset, int size) {
        List<ElementCopy> slots = new ArrayList<>();
        multiset.counts()
                .forEach((element, count) ->
                        IntStream.rangeClosed(1, count).forEach(copy -> slots.add(new ElementCopy(element, copy))));
        slots.addAll(Collections.nCopies(size - slots.size(), PADDING));
        return slots;
    }

    /** Each slot's element as often as the next of {@code counts} says. */
    static Multiset collect(List<ElementCopy> slots, Iterator<Integer> counts) {
        Map<String, Integer> found = new HashMap<>();
        for (ElementCopy slot : slots) {
            int count = counts.next();
            if (count > 0 && !slot.isPadding()) {
                found.merge(slot.element(), count, Integer::sum);
            }
        }
        return found.isEmpty() ? Multiset.EMPTY : Multiset.of(found);
    }

    boolean isPadding() {
        return copy == 0;
    }

    @Override
    public String toString() {
        return "Slot[redacted]";
    }
}
