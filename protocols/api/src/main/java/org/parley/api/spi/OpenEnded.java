package org.parley.api.spi;

import java.time.Duration;

/** What a party offers to a protocol that runs a user's program, which may never end. */
public interface OpenEnded {
    /** Call this several times a second. It throws {@link Suspension} once nobody wants the computing to go on. */
    void stillComputing();

    /**
     * Whether {@code from} has taken the step, after waiting up to {@code limit} for it. A replay may get another answer, so
     * call this only in a step's supplier. It throws {@link Suspension} if the run cannot stay for that long.
     */
    boolean awaitWithin(int from, String step, Duration limit);
}
