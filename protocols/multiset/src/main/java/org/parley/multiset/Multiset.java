package org.parley.multiset;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An immutable multiset of texts in Unicode NFC. It may be private, so {@link #toString} shows nothing of it. */
public final class Multiset {
    public static final Multiset EMPTY = new Multiset(new TreeMap<>());

    private final SortedMap<String, Integer> counts;

    private Multiset(SortedMap<String, Integer> counts) {
        counts.values().removeIf(count -> count <= 0);
        this.counts = Collections.unmodifiableSortedMap(counts);
    }

    /** Each element as often as it is listed. */
    public static Multiset of(Collection<String> elements) {
        return of(elements.stream().collect(Collectors.toMap(element -> element, element -> 1, Integer::sum)));
    }

    /** Each element as often as the map says. */
    public static Multiset of(Map<String, Integer> counts) {
        SortedMap<String, Integer> normal = new TreeMap<>();
        counts.forEach((element, count) -> {
            if (count < 0) {
                throw new IllegalArgumentException("A multiplicity cannot be negative.");
            }
            normal.merge(Normalizer.normalize(element, Normalizer.Form.NFC), count, Math::addExact);
        });
        return new Multiset(normal);
    }

    /** The multiplicity of each element that occurs, sorted by element. */
    public SortedMap<String, Integer> counts() {
        return counts;
    }

    /** Each element once, sorted. */
    public List<String> distinct() {
        return List.copyOf(counts.keySet());
    }

    public int count(String element) {
        return counts.getOrDefault(Normalizer.normalize(element, Normalizer.Form.NFC), 0);
    }

    /** The sum of all multiplicities. */
    public int size() {
        return counts.values().stream().reduce(0, Math::addExact);
    }

    public boolean isEmpty() {
        return counts.isEmpty();
    }

    /** The smaller of the two multiplicities. */
    public Multiset intersect(Multiset other) {
        SortedMap<String, Integer> result = new TreeMap<>(counts);
        result.replaceAll((element, count) -> Math.min(count, other.counts.getOrDefault(element, 0)));
        return new Multiset(result);
    }

    /** The sum of the two multiplicities. */
    public Multiset union(Multiset other) {
        SortedMap<String, Integer> result = new TreeMap<>(counts);
        other.counts.forEach((element, count) -> result.merge(element, count, Math::addExact));
        return new Multiset(result);
    }

    /** Every multiplicity lowered by {@code by}, but not below 0. */
    public Multiset reduce(int by) {
        if (by < 0) {
            throw new IllegalArgumentException("A reduction cannot be negative.");
        }
        SortedMap<String, Integer> result = new TreeMap<>(counts);
        result.replaceAll((element, count) -> count - by);
        return new Multiset(result);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Multiset that && counts.equals(that.counts);
    }

    @Override
    public int hashCode() {
        return counts.hashCode();
    }

    @Override
    public String toString() {
        return "Multiset[redacted]";
    }
}
