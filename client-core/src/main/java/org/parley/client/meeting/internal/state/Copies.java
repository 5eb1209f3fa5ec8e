package org.parley.client.meeting.internal.state;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Changed copies of unmodifiable collections. They keep the order of insertion. */
final class Copies {
    private Copies() {}

    static <K, V> Map<K, V> with(Map<K, V> map, K key, V value) {
        Map<K, V> copy = new LinkedHashMap<>(map);
        copy.put(key, value);
        return Collections.unmodifiableMap(copy);
    }

    static <K, V> Map<K, V> without(Map<K, V> map, K key) {
        Map<K, V> copy = new LinkedHashMap<>(map);
        copy.remove(key);
        return Collections.unmodifiableMap(copy);
    }

    static <T> Set<T> with(Set<T> set, Collection<T> more) {
        Set<T> copy = new LinkedHashSet<>(set);
        return copy.addAll(more) ? Collections.unmodifiableSet(copy) : set;
    }

    static <T> Set<T> without(Set<T> set, Collection<T> fewer) {
        Set<T> copy = new LinkedHashSet<>(set);
        return copy.removeAll(fewer) ? Collections.unmodifiableSet(copy) : set;
    }
}
