package org.parley.multiset.internal.plan;

import static java.util.stream.Collectors.toList;

import java.util.IdentityHashMap;
import java.util.List;

/**
 * A whole plan. The levels of a batch are prepared together, which shows nothing but ciphertexts, and then decrypted one
 * by one; so a level costs one round rather than four.
 *
 * @param homes the stage in which each polynomial is made
 */
public record Schedule(
        Settings settings,
        Layout layout,
        boolean search,
        int elementBytes,
        List<List<Level>> batches,
        IdentityHashMap<Poly, Level.Stage> homes,
        Estimate estimate) {
    public List<Level> levels() {
        return batches.stream().flatMap(List::stream).collect(toList());
    }
}
