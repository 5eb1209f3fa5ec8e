package org.parley.l1;

import java.math.BigInteger;
import java.util.function.Supplier;

/** The player for whom a built-in function runs. Parley implements this, and may add methods. */
public interface Player {
    /** This player's number, counting from 1. */
    int id();

    int players();

    /** A secret, uniform number from 0 to bound − 1. A replay draws the same one. */
    BigInteger random(BigInteger bound);

    /** Sends any L1 value to one player, or to all others if {@code to} is 0. */
    void send(int to, String name, Object value);

    /** Waits for the next message of that name. */
    <T> T read(Class<T> type, String name);

    /** Computes while other parallel blocks go on. {@code work} must touch neither this player nor an L1 array. */
    <T> T concurrently(Supplier<T> work);
}
