package org.parley.app.spi;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The forms of {@link Dates} that come from the platform's locale data. The browser app takes them from the browser. */
final class LocaleDates {
    /** Quoted text, a field, or any other character. */
    private static final Pattern PATTERN_PART = Pattern.compile("'[^']*'|([A-Za-z])\\1*|.");

    private LocaleDates() {}

    static String time(LocalTime time) {
        return DateTimeFormatter.ofLocalizedTime(FormatStyle.SHORT).format(time);
    }

    static String weekday(LocalDate day) {
        return DateTimeFormatter.ofPattern("EEE").format(day);
    }

    static String day(LocalDate day) {
        return DateTimeFormatter.ofLocalizedDate(FormatStyle.FULL).format(day);
    }

    static String dayOfMonth(LocalDate day) {
        String pattern = DateTimeFormatterBuilder.getLocalizedDateTimePattern(
                FormatStyle.LONG, null, day.getChronology(), Locale.getDefault(Locale.Category.FORMAT));
        return DateTimeFormatter.ofPattern(withoutYear(pattern)).format(day);
    }

    /** The part from the day to the month, with what stands before and behind it unless that belongs to the year. */
    private static String withoutYear(String pattern) {
        List<String> parts = new ArrayList<>();
        for (Matcher part = PATTERN_PART.matcher(pattern); part.find(); ) {
            parts.add(part.group().matches("M{4,}") ? "MMM" : part.group());
        }
        int[] fields = IntStream.range(0, parts.size())
                .filter(i -> parts.get(i).matches("[dML]+"))
                .toArray();
        Predicate<String> isYear = part -> part.matches("[yuG]+");
        int first = fields[0];
        int end = fields[fields.length - 1] + 1;
        return parts
                .subList(
                        parts.subList(0, first).stream().anyMatch(isYear) ? first : 0,
                        parts.subList(end, parts.size()).stream().anyMatch(isYear) ? end : parts.size())
                .stream()
                .filter(isYear.negate())
                .collect(joining());
    }
}
