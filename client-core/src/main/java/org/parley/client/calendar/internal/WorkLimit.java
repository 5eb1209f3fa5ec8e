package org.parley.client.calendar.internal;

/** Bounds the work on repeating events, in days and times looked at. A usual rule takes a few steps for each slot. */
final class WorkLimit {
    private static final long FOR_ONE_EVENT = 5_000_000;
    private static final long FOR_ONE_PASS = 100_000_000;

    private long spent;
    private long limit;

    /** Begins reading the file, or checking it against a list of slots. */
    void startPass() {
        spent = 0;
        startEvent();
    }

    void startEvent() {
        limit = Math.min(FOR_ONE_PASS, spent + FOR_ONE_EVENT);
    }

    void spend(int steps) {
        spent += steps;
        if (spent > limit) {
            throw new Unreadable("takes too long to work out");
        }
    }
}
