package org.parley.client.calendar.internal;

import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.parley.client.calendar.Interval;

/** The slots of one check, and which of them have been found busy. */
public final class Slots {
    private final List<Interval> all;
    private final NavigableMap<Instant, List<Interval>> freeByStart = new TreeMap<>();
    private final Set<Interval> busy = new HashSet<>();
    private final Duration longest;

    public Slots(List<Interval> slots) {
        this.all = slots.stream().distinct().collect(toList());
        all.forEach(slot -> freeByStart
                .computeIfAbsent(slot.start(), start -> new ArrayList<>())
                .add(slot));
        this.longest = all.stream()
                .map(slot -> Duration.between(slot.start(), slot.end()))
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    public boolean isBusy(Interval slot) {
        return busy.contains(slot);
    }

    /** The slots that overlap this span and are still free. */
    List<Interval> freeBetween(Instant start, Instant end) {
        List<Interval> free = new ArrayList<>();
        if (start.isBefore(end)) {
            for (List<Interval> slots :
                    freeByStart.subMap(start.minus(longest), end).values()) {
                for (Interval slot : slots) {
                    if (slot.end().isAfter(start)) {
                        free.add(slot);
                    }
                }
            }
        }
        return free;
    }

    void mark(Interval slot) {
        busy.add(slot);
        freeByStart.computeIfPresent(slot.start(), (start, slots) -> {
            slots.remove(slot);
            return slots.isEmpty() ? null : slots;
        });
    }

    void mark(Instant start, Instant end) {
        freeBetween(start, end).forEach(this::mark);
    }
}
