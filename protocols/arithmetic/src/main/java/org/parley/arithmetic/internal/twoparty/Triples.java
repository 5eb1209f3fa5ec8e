package org.parley.arithmetic.internal.twoparty;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** A queue of one party's shares of Beaver triples (x, y, x·y). Each leaves it once. */
final class Triples {
    /** Three words for each triple. */
    private long[] words = {};

    private int next;

    int size() {
        return (words.length - next) / 3;
    }

    void add(List<long[]> triples) {
        long[] more = triples.stream().flatMapToLong(Arrays::stream).toArray();
        words = WordRing.concat(Arrays.copyOfRange(words, next, words.length), more);
        next = 0;
    }

    /**
     * Algorithm 8.
     *
     * @param first whether this is the party that adds public terms
     * @param open turns this party's shares of a vector into its values
     */
    long[] multiply(long[] a, long[] b, boolean first, UnaryOperator<long[]> open) {
        int count = a.length;
        int start = next;
        next += 3 * count;
        long[] masked = new long[2 * count];
        for (int i = 0; i < count; i++) {
            masked[2 * i] = a[i] - words[start + 3 * i];
            masked[2 * i + 1] = b[i] - words[start + 3 * i + 1];
        }
        long[] opened = open.apply(masked);
        long[] products = new long[count];
        for (int i = 0; i < count; i++) {
            long e = opened[2 * i];
            long w = opened[2 * i + 1];
            int x = start + 3 * i;
            products[i] = words[x + 2] + e * words[x + 1] + w * words[x] + (first ? e * w : 0);
        }
        return products;
    }
}
