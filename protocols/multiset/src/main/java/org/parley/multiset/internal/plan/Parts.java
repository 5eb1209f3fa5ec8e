package org.parley.multiset.internal.plan;

/** The items 0 to {@code count} − 1 in runs of {@code each}. Every part is a step of its own, and so a place to resume. */
public record Parts(int count, int each) {
    /** There is one even if there is no item. */
    public int number() {
        return count == 0 ? 1 : (count - 1) / each + 1;
    }

    public int from(int part) {
        return part * each;
    }

    public int to(int part) {
        return (int) Math.min(count, (part + 1L) * each);
    }

    public int size(int part) {
        return to(part) - from(part);
    }

    public String step(String whole, int part) {
        return number() == 1 ? whole : whole + "/" + (part + 1);
    }
}
