package org.parley.multiset.internal.plan;

import java.util.Arrays;

/**
 * One party's set as an encrypted key-value store, which a reader tests an element against in constant time. The j-th copy
 * of x is the key (x, j). A key's row is one cell in each column, and those cells add up to the key's hash if it is in
 * the set.
 *
 * @param step where its owner posts it
 */
public record LookupTable(Own own, Shape shape, String step) {
    /** Larger tables would not fit a reader's memory. */
    public static final int MAX_KEYS = 1 << 17;

    /**
     * A table is filled by peeling, which fails only if some of its keys share each of their cells with another of them.
     * These shapes keep the expected number of such groups within {@link Layout#SAFETY_BITS}. There are few enough for a
     * test to work that out for each.
     */
    public record Shape(int columns, int rows) {
        private static final int SIGNIFICANT_BITS = 5;

        /** Pairs of the most keys and the columns for them. Few keys need many columns, or two would share a whole row. */
        private static final int[][] COLUMNS = {
            {32, 15},
            {58, 14},
            {104, 13},
            {184, 12},
            {352, 11},
            {704, 10},
            {1664, 9},
            {4864, 8},
            {22_528, 7},
            {MAX_KEYS, 6}
        };

        public static Shape holding(int keys) {
            int unit = Math.max(1, Integer.highestOneBit(keys) >> (SIGNIFICANT_BITS - 1));
            int rounded = (keys + unit - 1) / unit * unit;
            int columns = Arrays.stream(COLUMNS)
                    .filter(pair -> rounded <= pair[0])
                    .findFirst()
                    .get()[1];
            return new Shape(columns, rounded / 3 + 16);
        }

        public int cells() {
            return columns * rows;
        }
    }
}
