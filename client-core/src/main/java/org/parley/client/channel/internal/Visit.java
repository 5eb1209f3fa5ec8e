package org.parley.client.channel.internal;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * The terms on which a channel is looked after.
 *
 * @param posting whether steps may be posted; if not, the visit only works out where things stand
 * @param linger how long a run stays parked for news before it is put away
 * @param stopped becomes true when the visit should end at once
 */
public record Visit(boolean posting, Duration linger, BooleanSupplier stopped) {
    /** How long a visit queues for a turn before it leaves that step for later. */
    public static final Duration TURN_PATIENCE = Duration.ofSeconds(60);

    /** A visit that posts nothing and waits for nothing. */
    public static final Visit LOOK = new Visit(false, Duration.ZERO, () -> false);
}
