package org.parley.client.calendar.internal;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashSet;
import java.util.Set;

/** The occurrences of a series that were deleted or moved. */
final class Exclusions {
    private final Set<Instant> instants = new HashSet<>();
    private final Set<LocalDate> dates = new HashSet<>();

    /** A date stands for that day's occurrences; so does its midnight, also in UTC, in a series of whole days. */
    void add(Time time, Time seriesStart) {
        if (time.isDate() || (seriesStart.isDate() && time.local().toLocalTime().equals(LocalTime.MIDNIGHT))) {
            dates.add(time.local().toLocalDate());
        } else if (seriesStart.isDate() && time.zone().equals(Zone.UTC)) {
            dates.add(time.dayMeant(seriesStart.zone()));
        } else if (time.zone().equals(seriesStart.zone())
                || time.zone().doubt().plus(seriesStart.zone().doubt()).isZero()) {
            instants.add(time.instant());
        }
    }

    boolean has(Time occurrence) {
        return dates.contains(occurrence.local().toLocalDate()) || instants.contains(occurrence.instant());
    }
}
