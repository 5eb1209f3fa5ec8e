package org.parley.api;

import java.time.Duration;
import java.util.Optional;

/**
 * How far a run is: {@code done} of {@code total} parts of an activity.
 *
 * @param timeLeft how long this device may still have to compute for the run, at its pace so far; waiting for others
 *     comes on top. It is known once a protocol that reports its {@linkplain Party#effort effort} has computed for a second.
 */
public record Progress(String activity, int done, int total, Optional<Duration> timeLeft) {}
