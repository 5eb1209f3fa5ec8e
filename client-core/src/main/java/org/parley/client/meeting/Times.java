package org.parley.client.meeting;

import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.parley.api.BadInputException;
import org.parley.client.text.internal.Texts;

/** Reads times, dates, zones and durations as people type them. Each refusal is a {@link BadInputException}. */
public final class Times {
    private static final Pattern DATE_TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[Tt ]\\s*(\\d\\d?)(:.*)");
    private static final Pattern DURATION =
            Pattern.compile("(?:(\\d{1,4})d)?(?:(\\d{1,4})h)?(?:(\\d{1,6})(?:m|min)?)?");

    private Times() {}

    /** The moment when the clocks in {@code zone} show {@code time}. Refused if they skip it or show it twice. */
    public static Instant resolve(LocalDateTime time, ZoneId zone) {
        ZoneOffsetTransition change = zone.getRules().getTransition(time);
        if (change == null) {
            return time.atZone(zone).toInstant();
        }
        throw change.isGap()
                ? Texts.refusal(
                        "time.gap",
                        time.toLocalTime(),
                        time.toLocalDate(),
                        zone,
                        change.getDateTimeBefore().toLocalTime(),
                        change.getDateTimeAfter().toLocalTime())
                : Texts.refusal(
                        "time.twice",
                        time.toLocalTime(),
                        time.toLocalDate(),
                        zone,
                        time.atOffset(change.getOffsetBefore()),
                        time.atOffset(change.getOffsetAfter()));
    }

    /** {@code 2027-03-21T16:00} in {@code zone}, or with an offset or {@code Z} of its own. A space may stand for the T. */
    public static Instant instant(String typed, ZoneId zone) {
        Matcher parts = DATE_TIME.matcher(typed.trim());
        Texts.require(parts.matches(), "time.form", typed);
        String hour = requireNonNull(parts.group(2));
        try {
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    parts.group(1) + (hour.length() == 1 ? "T0" : "T") + hour + parts.group(3),
                    OffsetDateTime::from,
                    LocalDateTime::from);
            return time instanceof OffsetDateTime exact ? exact.toInstant() : resolve((LocalDateTime) time, zone);
        } catch (DateTimeException e) {
            throw new BadInputException(Texts.get("time.form", typed), e);
        }
    }

    /** Like {@link #instant}; a date alone means the end of that day. */
    public static Instant deadline(String typed, ZoneId zone) {
        return typed.contains(":")
                ? instant(typed, zone)
                : Slot.wholeDay(date(typed), zone).end();
    }

    /** {@code 2027-03-21}. Other orders are refused, since 03/04 is ambiguous. */
    public static LocalDate date(String typed) {
        Texts.require(typed.trim().matches("\\d{4}-\\d\\d-\\d\\d"), "date.form", typed);
        try {
            return LocalDate.parse(typed.trim());
        } catch (DateTimeException e) {
            throw new BadInputException(Texts.get("date.form", typed), e);
        }
    }

    /** {@code Europe/Berlin} in any case, {@code UTC}, or an offset. */
    public static ZoneId zone(String typed) {
        String name = typed.trim().replace(' ', '_');
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElse(name));
        } catch (DateTimeException e) {
            throw new BadInputException(Texts.get("zone.form", typed), e);
        }
    }

    /** {@code 60m}, {@code 2h}, {@code 1h30m}, {@code 1d}, or a number of minutes. */
    public static Duration duration(String typed) {
        String text = typed.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
        Matcher parts = DURATION.matcher(text);
        Texts.require(!text.isEmpty() && parts.matches(), "duration.form", typed);
        IntFunction<Long> part = group -> Long.parseLong(Objects.toString(parts.group(group), "0"));
        return Duration.ofDays(part.apply(1)).plusHours(part.apply(2)).plusMinutes(part.apply(3));
    }
}
