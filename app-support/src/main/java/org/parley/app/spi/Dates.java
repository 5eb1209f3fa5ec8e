package org.parley.app.spi;

import static org.parley.app.spi.Words.tr;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.WeekFields;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.parley.client.meeting.Slot;

/** Dates and times as the user's locale writes them. */
public final class Dates {
    private static volatile @Nullable String timePattern;

    private Dates() {}

    /** For a platform whose users choose between 12 and 24 hours apart from their locale. Holds for the whole process. */
    public static void writeTimesAs(String pattern) {
        timePattern = pattern;
    }

    public static DayOfWeek firstWeekday() {
        return WeekFields.of(Locale.getDefault(Locale.Category.FORMAT)).getFirstDayOfWeek();
    }

    public static String time(LocalTime time) {
        String pattern = timePattern;
        return pattern == null
                ? LocaleDates.time(time)
                : DateTimeFormatter.ofPattern(pattern).format(time);
    }

    public static String weekday(LocalDate day) {
        return LocaleDates.weekday(day);
    }

    /** Day and month in the locale's order, without the year. */
    public static String dayOfMonth(LocalDate day) {
        return LocaleDates.dayOfMonth(day);
    }

    public static String shortDay(LocalDate day) {
        return weekday(day) + " " + dayOfMonth(day);
    }

    public static String day(LocalDate day) {
        return LocaleDates.day(day);
    }

    public static String month(LocalDate day) {
        return DateTimeFormatter.ofPattern("LLLL yyyy").format(day);
    }

    /** In the user's own zone. */
    public static String moment(Instant instant) {
        ZonedDateTime here = instant.atZone(ZoneId.systemDefault());
        return shortDay(here.toLocalDate()) + ", " + time(here.toLocalTime());
    }

    /** The date of a whole day, or else the moment that the slot starts. */
    public static String start(Slot slot) {
        return slot.day().map(Dates::shortDay).orElseGet(() -> moment(slot.start()));
    }

    public static LocalDate dayOf(Slot slot, ZoneId zone) {
        return slot.day().orElseGet(() -> slot.start().atZone(zone).toLocalDate());
    }

    /** From when to when, with the offset if the clocks show the start twice. */
    public static String hours(Slot slot, ZoneId zone) {
        if (slot.day().isPresent()) {
            return tr("all.day");
        }
        ZonedDateTime start = slot.start().atZone(zone);
        ZonedDateTime end = slot.end().atZone(zone);
        boolean twice = zone.getRules().getValidOffsets(start.toLocalDateTime()).size() > 1;
        return time(start.toLocalTime())
                + (twice ? " (UTC" + start.getOffset().getId().replace("Z", "") + ")" : "")
                + " – "
                + (end.toLocalDate().equals(start.toLocalDate()) ? "" : shortDay(end.toLocalDate()) + ", ")
                + time(end.toLocalTime());
    }

    public static String slot(Slot slot, ZoneId zone) {
        return shortDay(dayOf(slot, zone)) + ", " + hours(slot, zone);
    }

    /** Whether the clocks in that zone show another time for the slot than the user's own. */
    public static boolean differsIn(Slot slot, ZoneId zone) {
        return !slot(slot, zone).equals(slot(slot, ZoneId.systemDefault()));
    }

    public static String zone(ZoneId zone) {
        return city(zone.getId());
    }

    /** What a zone with that id is called. */
    public static String city(String id) {
        return id.substring(id.lastIndexOf('/') + 1).replace('_', ' ');
    }

    public static String duration(Duration length) {
        if (length.toHours() == 0) {
            return tr("length.minutes", length.toMinutes());
        }
        return length.toMinutes() % 60 == 0
                ? tr("length.hours", length.toHours())
                : tr("length.both", length.toHours(), length.toMinutes() % 60);
    }
}
