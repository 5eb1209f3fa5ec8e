package org.parley.l1.internal.runtime;

/** The world outside a player's program. */
public interface Host {
    /** Microseconds since 1970. */
    long now();

    /** A line of the player's output, as soon as it is written. */
    default void output(int player, String line) {}

    /** Hears of a packet that is about to be sent. */
    default void departing(int from, int to, long bytes) {}

    /** Can hold up the recipient of the next packet between two players, as a slow network would. */
    default void arriving(int from, int to) {}

    /** Whether the next packet between two players arrives by that time. If not, this returns at that time. */
    default boolean arrivesBy(int from, int to, long micros) {
        return true;
    }
}
