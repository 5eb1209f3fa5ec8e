package org.parley.client.calendar.internal;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How long an event takes: days on the calendar, which may have 23 or 25 hours, and then exact seconds. */
record Length(long days, long seconds) {
    static final Length DAY = new Length(1, 0);
    /** A moment counts as a second, so that it makes the slot around it busy. */
    static final Length MOMENT = new Length(0, 1);

    private static final Pattern FORM = Pattern.compile(
            "\\+?P(?=.*\\d)(?:(\\d{1,6})W)?(?:(\\d{1,7})D)?(?:T(?:(\\d{1,8})H)?(?:(\\d{1,9})M)?(?:(\\d{1,10})S)?)?",
            Pattern.CASE_INSENSITIVE);

    /** The length of an event that states no end, or the same as its start. */
    static Length least(Time start) {
        return start.isDate() ? DAY : MOMENT;
    }

    static Length parse(String text, Time start) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new Unreadable("is not a length like PT1H30M");
        }
        return of(
                7 * number(parts, 1) + number(parts, 2),
                3600 * number(parts, 3) + 60 * number(parts, 4) + number(parts, 5),
                start);
    }

    static Length between(Time start, Time end) {
        if (start.isDate() && end.isDate()) {
            return of(ChronoUnit.DAYS.between(start.local(), end.local()), 0, start);
        }
        Instant latest = start.zone().equals(end.zone())
                ? end.instant()
                : end.instant().plus(end.zone().doubt());
        return of(0, ChronoUnit.SECONDS.between(start.instant(), latest), start);
    }

    boolean isAtMostADay() {
        return days * 86_400 + seconds <= 86_400;
    }

    Instant after(Time start) {
        return start.zone().instant(start.local().plusDays(days)).plusSeconds(seconds);
    }

    private static Length of(long days, long seconds, Time start) {
        if (days < 0 || seconds < 0) {
            throw new Unreadable("lies before the start");
        }
        return days == 0 && seconds == 0 ? least(start) : new Length(days, seconds);
    }

    private static long number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
    }
}
