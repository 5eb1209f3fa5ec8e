package org.parley.client.calendar.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.time.DayOfWeek;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An RRULE as written (RFC 5545, 3.3.10). A list is empty where the rule has no such part.
 *
 * @param count 0 for none
 * @param until empty for none
 */
record RuleParts(
        ChronoUnit frequency,
        int interval,
        int count,
        String until,
        DayOfWeek weekStart,
        List<Weekday> weekdays,
        Map<By, List<Integer>> numbers) {
    private static final List<String> DAYS = List.of("MO", "TU", "WE", "TH", "FR", "SA", "SU");
    private static final Map<String, ChronoUnit> FREQUENCIES = Map.of(
            "SECONDLY",
            ChronoUnit.SECONDS,
            "MINUTELY",
            ChronoUnit.MINUTES,
            "HOURLY",
            ChronoUnit.HOURS,
            "DAILY",
            ChronoUnit.DAYS,
            "WEEKLY",
            ChronoUnit.WEEKS,
            "MONTHLY",
            ChronoUnit.MONTHS,
            "YEARLY",
            ChronoUnit.YEARS);
    private static final Pattern NUMBER = Pattern.compile("[+-]?[0-9]{1,9}");

    /** Every such day if {@code nth} is 0, else the nth of its month or year; from the end if negative. */
    record Weekday(int nth, DayOfWeek day) {}

    /** The parts that list numbers. Where these may be negative, they count from the end and are never 0. */
    enum By {
        BYSECOND(0, 60),
        BYMINUTE(0, 59),
        BYHOUR(0, 23),
        BYMONTHDAY(-31, 31),
        BYYEARDAY(-366, 366),
        BYWEEKNO(-53, 53),
        BYMONTH(1, 12),
        BYSETPOS(-366, 366);

        private final int min;
        private final int max;

        By(int min, int max) {
            this.min = min;
            this.max = max;
        }
    }

    static RuleParts parse(String text) {
        Map<String, String> parts = new HashMap<>();
        for (String part :
                text.replaceAll("[\\s\\\\]", "").toUpperCase(Locale.ROOT).split(";", -1)) {
            String[] sides = part.split("=", -1);
            require(part.isEmpty() || sides.length == 2, "has a part that is not NAME=VALUE");
            if (!part.isEmpty() && !part.startsWith("X-") && !sides[1].isEmpty()) {
                require(parts.put(sides[0], sides[1]) == null, "has a part twice");
            }
        }
        ChronoUnit frequency = FREQUENCIES.get(take(parts, "FREQ", ""));
        if (frequency == null) {
            throw new Unreadable("has no known FREQ");
        }
        Map<By, List<Integer>> numbers = new EnumMap<>(By.class);
        for (By by : By.values()) {
            numbers.put(
                    by,
                    list(take(parts, by.name(), ""))
                            .map(item -> number(item, by.min, by.max, by.name()))
                            .distinct()
                            .sorted()
                            .collect(toList()));
        }
        RuleParts rule = new RuleParts(
                frequency,
                number(take(parts, "INTERVAL", "1"), 1, Integer.MAX_VALUE, "INTERVAL"),
                parts.containsKey("COUNT") ? number(take(parts, "COUNT", ""), 1, Integer.MAX_VALUE, "COUNT") : 0,
                take(parts, "UNTIL", ""),
                day(take(parts, "WKST", "MO")),
                list(take(parts, "BYDAY", ""))
                        .map(RuleParts::weekday)
                        .distinct()
                        .collect(toList()),
                numbers);
        require(
                take(parts, "RSCALE", "GREGORIAN").equals("GREGORIAN")
                        && take(parts, "SKIP", "OMIT").equals("OMIT")
                        && parts.isEmpty(),
                "has a part that Parley does not know");
        return rule;
    }

    List<Integer> get(By by) {
        return requireNonNull(numbers.get(by));
    }

    /** Whether the part is absent or lists the value. */
    boolean allows(By by, int value) {
        return get(by).isEmpty() || get(by).contains(value);
    }

    /** The same for the {@code position}th of {@code count}, which may also be listed from the end. */
    boolean allows(By by, int position, int count) {
        return allows(by, position) || get(by).contains(position - count - 1);
    }

    private static String take(Map<String, String> parts, String name, String fallback) {
        return Objects.toString(parts.remove(name), fallback);
    }

    private static Stream<String> list(String text) {
        return Stream.of(text.split(",", -1)).filter(item -> !item.isEmpty());
    }

    private static Weekday weekday(String text) {
        int split = Math.max(0, text.length() - 2);
        return new Weekday(
                split == 0 ? 0 : number(text.substring(0, split), -53, 53, "BYDAY"), day(text.substring(split)));
    }

    private static DayOfWeek day(String text) {
        require(DAYS.contains(text), "names an unknown weekday");
        return DayOfWeek.of(DAYS.indexOf(text) + 1);
    }

    private static int number(String text, int min, int max, String part) {
        require(NUMBER.matcher(text).matches(), "has a bad " + part);
        int number = Integer.parseInt(text);
        require(number >= min && number <= max && (number != 0 || min == 0), "has a bad " + part);
        return number;
    }

    private static void require(boolean holds, String reason) {
        if (!holds) {
            throw new Unreadable(reason);
        }
    }
}
