package org.parley.tally.internal;

/** A part of some work: the items from {@code from} up to, but without, {@code to}. */
record Span(int from, int to) {
    /** The {@code index}th of {@code parts} nearly equal parts of {@code items} items. */
    static Span part(int index, int parts, int items) {
        return new Span((int) ((long) index * items / parts), (int) ((index + 1L) * items / parts));
    }

    int size() {
        return to - from;
    }
}
