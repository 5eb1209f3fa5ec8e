package org.parley.multiset.internal.formula;

/**
 * What is public about a multiset. Messages are padded to these numbers.
 *
 * @param size a bound on the sum of its multiplicities
 * @param distinct a bound on the number of different elements
 * @param height a bound on any one multiplicity
 */
public record Bounds(int size, int distinct, int height) {
    /** Far past every cost limit, and low enough that sums of a few fit an int. */
    private static final int HUGE = 1 << 28;

    /** Tightens each bound by the other two. */
    static Bounds of(long size, long distinct, long height) {
        int total = clamp(Math.min(size, (long) clamp(distinct) * clamp(height)));
        return new Bounds(total, clamp(Math.min(distinct, total)), clamp(Math.min(height, total)));
    }

    /** The number itself, unless it is too large to matter. */
    public static int clamp(long number) {
        return (int) Math.max(0, Math.min(HUGE, number));
    }

    /** The bounds once no multiplicity is above {@code limit}. */
    public Bounds cappedAt(int limit) {
        return of(size, distinct, Math.min(height, limit));
    }

    Bounds min(Bounds other) {
        return of(Math.min(size, other.size), Math.min(distinct, other.distinct), Math.min(height, other.height));
    }

    Bounds plus(Bounds other) {
        return of((long) size + other.size, (long) distinct + other.distinct, (long) height + other.height);
    }

    /** A clamped bound may stand for any larger number, so nothing can be taken off it. */
    Bounds reducedBy(long by) {
        return size == HUGE ? this : of(size - by, Math.min(distinct, size / (by + 1)), height - by);
    }
}
