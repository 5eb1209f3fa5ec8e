package org.parley.client.calendar;

import java.time.Instant;
import org.parley.api.BadInputException;

/** The time from {@code start} up to, but without, {@code end}. */
public record Interval(Instant start, Instant end) {
    public Interval {
        if (!end.isAfter(start)) {
            throw new BadInputException("A span of time must end after it starts.");
        }
    }
}
