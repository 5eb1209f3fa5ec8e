package org.parley.client.calendar.internal;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A date, or a date with a time, and the zone that it lies in. */
record Time(LocalDateTime local, Zone zone, boolean isDate) {
    private static final Pattern FORM = Pattern.compile(
            "(\\d{4})-?(\\d\\d)-?(\\d\\d)(?:T(\\d\\d):?(\\d\\d)(?::?(\\d\\d))?)?(Z?)", Pattern.CASE_INSENSITIVE);

    /** One item of a property; a time without a zone lies in {@code floating}. */
    static Time parse(String text, Property property, Zones zones, Zone floating) {
        boolean zoned = !property.zone().isEmpty() && text.length() > "2000-01-01".length() && !text.endsWith("Z");
        return parse(text, zoned ? zones.of(property) : floating, zones.user());
    }

    static Time parse(String text, Zone ofTimes, Zone ofDates) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new Unreadable("is not a date or time like 20270321T160000");
        }
        try {
            LocalDate date = LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
            if (parts.group(4) == null) {
                return new Time(date.atStartOfDay(), ofDates, true);
            }
            // Second 60 is a leap second.
            int second = number(parts, 6) == 60 ? 59 : number(parts, 6);
            return new Time(
                    date.atTime(number(parts, 4), number(parts, 5), second),
                    parts.group(7).isEmpty() ? ofTimes : Zone.UTC,
                    false);
        } catch (DateTimeException e) {
            throw new Unreadable("is a date or time that does not exist");
        }
    }

    Instant instant() {
        return zone.instant(local);
    }

    /**
     * The day that this stands for in a series of whole days. Programs write its first or last instant in their author's
     * zone, converted to UTC; so 23:00Z is midnight in Berlin, and means the next day.
     */
    LocalDate dayMeant(Zone reader) {
        if (isDate || !zone.equals(Zone.UTC)) {
            return local.toLocalDate();
        }
        boolean lastSecond = local.getSecond() == 59;
        LocalDateTime edge = lastSecond ? local.plusSeconds(1) : local;
        if (edge.getSecond() != 0 || edge.getMinute() % 15 != 0) {
            return local.toLocalDate();
        }
        // Hawaii's midnight is also Kiribati's, a day later. The reader's own zone tells, else the more populous one.
        LocalDate same = edge.toLocalDate();
        Instant instant = edge.toInstant(ZoneOffset.UTC);
        boolean east = reader.instant(same.plusDays(1).atStartOfDay()).equals(instant)
                || (edge.toLocalTime().isAfter(LocalTime.of(10, 0))
                        && !reader.instant(same.atStartOfDay()).equals(instant));
        return same.plusDays((east ? 1 : 0) - (lastSecond ? 1 : 0));
    }

    /** The same kind of time, in the same zone. */
    Time at(LocalDateTime other) {
        return new Time(other, zone, isDate);
    }

    private static int number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }
}
