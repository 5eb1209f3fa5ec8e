package org.parley.client.calendar;

import java.util.List;

/**
 * What a calendar says about some slots. Each slot is in {@code free} or in {@code busy}, in the order given.
 *
 * @param problems what could not be read and what was assumed instead, each with its line; show them to the user
 */
public record Availability(List<Interval> free, List<Interval> busy, List<String> problems) {
    public Availability {
        free = List.copyOf(free);
        busy = List.copyOf(busy);
        problems = List.copyOf(problems);
    }

    @Override
    public String toString() {
        return "Availability[redacted]";
    }
}
