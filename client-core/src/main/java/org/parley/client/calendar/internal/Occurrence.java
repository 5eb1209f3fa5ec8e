package org.parley.client.calendar.internal;

import java.time.Instant;
import java.util.Locale;
import java.util.function.Function;

/** One stretch of busy time. */
record Occurrence(Time start, Length length) {
    /** A period as in FREEBUSY and RDATE: a start, a slash, and an end or a length. */
    static Occurrence parse(String text, Function<String, Time> times) {
        String[] sides = text.split("/", -1);
        if (sides.length != 2) {
            throw new Unreadable("is not a period like 20270321T160000Z/PT1H");
        }
        Time start = times.apply(sides[0].trim());
        String end = sides[1].trim().toUpperCase(Locale.ROOT);
        return new Occurrence(
                start, end.contains("P") ? Length.parse(end, start) : Length.between(start, times.apply(end)));
    }

    /** The earliest instant that it may take. */
    Instant from() {
        return start.instant().minus(start.zone().doubt());
    }

    Instant to() {
        return length.after(start).plus(start.zone().doubt());
    }
}
