package org.parley.client.meeting;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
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
import org.parley.client.text.spi.Texts;

/** Reads times, dates, zones and durations as people type them. Each refusal is a {@link BadInputException}. */
public final class Times {
    private static final Pattern DATE_TIME = Pattern.compile(
            "(?i)(\\d{4}-\\d\\d-\\d\\d)(?:T|,? (?:at |um )?) ?(\\d\\d?)(?:[:.h](\\d\\d)(:\\d\\d(?:\\.\\d+)?)?)?"
                    + " ?(?:([ap])\\.? ?m\\.?|(h|uhr))? ?((?:Z|UTC|[+-]\\d\\d).*)?");
    private static final String AMOUNT = "(\\d{1,4}(?:[.,]\\d{1,2})?|[.,]\\d{1,2})";
    private static final Pattern DURATION = Pattern.compile("p?(?:" + AMOUNT + "(?:d|days?|tage?))?t?(?:" + AMOUNT
            + "(?:h|hrs?|hours?|std\\.?|stunden?))?(?:(\\d{1,6})(?:m|mins?\\.?|minute[sn]?)?)?");

    private static final Pattern WEEKS = Pattern.compile("(?i)([+-]?\\d{1,3}) ?(?:w|weeks?|wochen?)");

    /** An offset that would end a range over midnight within this time could be meant as one, as in 22:00-01:00. */
    private static final Duration LONGEST_NIGHT = Duration.ofHours(10);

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

    /**
     * {@code 2027-03-21T16:00} in {@code zone}, or with an offset or {@code Z} of its own. A space may stand for the T, and
     * the time may be {@code 4pm}, {@code 4:30 p.m.}, {@code 16.30} or {@code 16h}. What could be a range, such as {@code 09:00-10:00}, is refused.
     */
    public static Instant instant(String typed, ZoneId zone) {
        Matcher parts = DATE_TIME.matcher(spaced(typed));
        Texts.require(parts.matches(), "time.form", typed);
        int hour = Integer.parseInt(requireNonNull(parts.group(2)));
        String half = parts.group(5);
        // A bare 2 could be morning or afternoon.
        Texts.require(
                half == null ? parts.group(3) != null || parts.group(6) != null : 1 <= hour && hour <= 12,
                "time.form",
                typed);
        String iso = String.format(
                Locale.ROOT,
                "%sT%02d:%s%s%s",
                parts.group(1),
                half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0),
                Objects.toString(parts.group(3), "00"),
                Objects.toString(parts.group(4), ""),
                Objects.toString(parts.group(7), "").replaceFirst("(?i)^UTC$", "Z"));
        try {
            TemporalAccessor time =
                    DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
            if (time instanceof OffsetDateTime exact) {
                Texts.require(!couldBeRange(spaced(typed), exact, zone), "time.range", typed);
                return exact.toInstant();
            }
            return resolve((LocalDateTime) time, zone);
        } catch (DateTimeException e) {
            throw new BadInputException(Texts.get("time.form", typed), e);
        }
    }

    /** Whether what was read as an offset west of Greenwich could be an end, as in 14:00-15:00. */
    private static boolean couldBeRange(String typed, OffsetDateTime time, ZoneId zone) {
        int behind = -time.getOffset().getTotalSeconds();
        if (behind < 0 || (behind == 0 && !typed.matches(".*-00(:00)?")) || typed.endsWith("]")) {
            return false;
        } else if (behind > LocalTime.NOON.toSecondOfDay()) {
            return true;
        } else if (typed.matches(".*\\d\\d:\\d\\d:\\d\\d(\\.\\d+)? ?-\\d\\d(:\\d\\d)?")) {
            return false;
        }
        int later = behind - time.toLocalTime().toSecondOfDay();
        return !typed.matches("(?i).{10}T\\d\\d:\\d\\d-\\d\\d(:\\d\\d)?")
                || ((later > 0 || Duration.ofDays(1).plusSeconds(later).compareTo(LONGEST_NIGHT) <= 0)
                        && !zone.getRules().isValidOffset(time.toLocalDateTime(), time.getOffset()));
    }

    /** Like {@link #instant}; a date alone means the end of that day. */
    public static Instant deadline(String typed, ZoneId zone) {
        return spaced(typed).length() > "2027-03-21".length()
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

    /** {@code 60m}, {@code 1.5h}, {@code 1h30m}, {@code 1:30}, {@code 2 hours}, {@code 1d}, or a number of minutes. */
    public static Duration duration(String typed) {
        String text = spaced(typed)
                .replace(" ", "")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^(\\d{1,4}):([0-5]\\d)(?::00)?(?:h|std\\.?)?$", "$1h$2");
        Matcher parts = DURATION.matcher(text);
        // 1.30h could be 78 or 90 minutes.
        Texts.require(
                text.matches(".*\\d.*") && parts.matches() && !text.matches(".*[.,](?!00|25|50|75)\\d\\d.*"),
                "duration.form",
                typed);
        IntFunction<BigDecimal> part = group ->
                new BigDecimal(Objects.toString(parts.group(group), "0").replace(',', '.'));
        return Duration.ofMinutes(part.apply(1)
                .multiply(BigDecimal.valueOf(24))
                .add(part.apply(2))
                .multiply(BigDecimal.valueOf(60))
                .add(part.apply(3))
                .longValueExact());
    }

    /** {@code 4w}, {@code 4 weeks} or {@code -1w}. A number alone is refused, since it could mean days. */
    public static int weeks(String typed) {
        Matcher parts = WEEKS.matcher(spaced(typed));
        Texts.require(parts.matches(), "weeks.form", typed);
        return Integer.parseInt(requireNonNull(parts.group(1)));
    }

    /** Copied times often hold no-break spaces. */
    private static String spaced(String typed) {
        return typed.replaceAll("[\\s\\p{Z}]+", " ").trim();
    }
}
