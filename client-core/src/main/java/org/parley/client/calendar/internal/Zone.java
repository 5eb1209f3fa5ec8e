package org.parley.client.calendar.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A way from the wall clock to the instant. */
@FunctionalInterface
interface Zone {
    Zone UTC = local -> ZoneOffset.UTC;

    /** For a time that is skipped or repeated, the offset before the change, as RFC 5545 has it. */
    ZoneOffset offset(LocalDateTime local);

    /** How far off {@link #offset} may be. */
    default Duration doubt() {
        return Duration.ZERO;
    }

    default Instant instant(LocalDateTime local) {
        return local.toInstant(offset(local));
    }

    /** The wall clock at that instant, exact but for the hours around a change of offset. */
    default LocalDateTime wallClock(Instant instant) {
        long second = instant.getEpochSecond();
        ZoneOffset guess = offset(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC));
        return LocalDateTime.ofEpochSecond(second, 0, offset(LocalDateTime.ofEpochSecond(second, 0, guess)));
    }

    static Zone of(ZoneId id) {
        return id.getRules()::getOffset;
    }
}
