package org.parley.client.calendar.internal;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.parley.client.calendar.internal.RuleParts.By;

/**
 * The wall-clock times at which a rule falls. It looks only at the span that it is asked about and draws on a {@link
 * WorkLimit}, which iterators that walk from the start cannot do: they hang on, or silently end, a rule that is old or empty.
 */
final class Recurrence {
    private static final int DAY_SECONDS = 86_400;

    private final RuleParts rule;
    private final Time start;
    private final RuleDays days;
    private final Optional<Time> until;
    /** The seconds in the rule's hour, minute or second if it repeats within a day; else in a day. */
    private final int unit;

    /** No occurrence lies after this, as far as UNTIL and the counting so far tell. */
    private LocalDateTime last;

    private LocalDateTime countedUpTo;
    private int counted;

    Recurrence(RuleParts rule, Time start) {
        this.rule = rule;
        this.start = start;
        this.days = new RuleDays(rule, start.local().toLocalDate());
        this.until = rule.until().isEmpty() ? Optional.empty() : Optional.of(parseUntil(rule.until(), start));
        this.unit = (int) Math.min(DAY_SECONDS, rule.frequency().getDuration().toMillis() / 1000);
        this.last = until.map(time -> time.local().plusDays(2)).orElse(LocalDateTime.MAX);
        this.countedUpTo = start.local();
    }

    /** No occurrence lies after this. */
    LocalDateTime bound() {
        return last;
    }

    /** Whether an occurrence from {@code from} up to, but without, {@code to} passes the test. They come in order. */
    boolean anyBetween(LocalDateTime from, LocalDateTime to, WorkLimit budget, Predicate<LocalDateTime> test) {
        countUpTo(to, budget);
        return scan(
                from.isBefore(start.local()) ? start.local() : from,
                to,
                budget,
                time -> !isPastUntil(time) && test.test(time));
    }

    /** Whether UNTIL or COUNT ends the rule before that time. */
    boolean endsBefore(LocalDateTime time, WorkLimit budget) {
        countUpTo(time, budget);
        return last.toLocalDate().isBefore(time.toLocalDate()) || isPastUntil(time);
    }

    private void countUpTo(LocalDateTime to, WorkLimit budget) {
        if (counted < rule.count() && countedUpTo.isBefore(to)) {
            scan(countedUpTo, to, budget, this::count);
            countedUpTo = to;
        }
    }

    private boolean count(LocalDateTime time) {
        countedUpTo = time.plusSeconds(1);
        if (++counted == rule.count()) {
            last = time;
        }
        return counted == rule.count();
    }

    private boolean isPastUntil(LocalDateTime time) {
        if (!until.isPresent() || time.isBefore(until.get().local().minusDays(2))) {
            return false;
        }
        Time end = until.get();
        if (end.isDate() || start.isDate()) {
            return time.toLocalDate().isAfter(end.dayMeant(start.zone()));
        }
        Duration doubt =
                start.zone().equals(end.zone()) ? Duration.ZERO : start.zone().doubt();
        return start.at(time).instant().isAfter(end.instant().plus(doubt));
    }

    private boolean scan(LocalDateTime from, LocalDateTime to, WorkLimit budget, Predicate<LocalDateTime> test) {
        LocalDateTime end = to.isAfter(last) ? last.plusSeconds(1) : to;
        for (LocalDateTime midnight = from.toLocalDate().atStartOfDay();
                midnight.isBefore(end);
                midnight = midnight.plusDays(1)) {
            budget.spend(1);
            if (!days.includes(midnight.toLocalDate())) {
                continue;
            }
            long first = Math.max(0, ChronoUnit.SECONDS.between(midnight, from));
            long beyond = Math.min(DAY_SECONDS, ChronoUnit.SECONDS.between(midnight, end));
            for (long period = firstPeriod(midnight, first); period < beyond; period += (long) unit * rule.interval()) {
                for (int second : secondsIn(midnight.toLocalDate(), (int) period, budget)) {
                    if (second >= first && second < beyond && test.test(midnight.plusSeconds(second))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Where in the day the first of the rule's hours, minutes or seconds begins that ends after {@code second}. */
    private long firstPeriod(LocalDateTime midnight, long second) {
        if (unit == DAY_SECONDS) {
            return 0;
        }
        long anchor = Math.floorDiv(ChronoUnit.SECONDS.between(midnight, start.local()), (long) unit);
        return unit * (second / unit + Math.floorMod(anchor - second / unit, (long) rule.interval()));
    }

    /** The occurrences, as seconds of the day, in the {@link #unit} that begins at {@code period}. */
    private List<Integer> secondsIn(LocalDate day, int period, WorkLimit budget) {
        List<Integer> seconds = new ArrayList<>();
        for (int hour : values(By.BYHOUR, 3600, period / 3600, start.local().getHour())) {
            for (int minute :
                    values(By.BYMINUTE, 60, period / 60 % 60, start.local().getMinute())) {
                for (int second :
                        values(By.BYSECOND, 1, period % 60, start.local().getSecond())) {
                    seconds.add(3600 * hour + 60 * minute + Math.min(second, 59));
                }
            }
        }
        budget.spend(1 + seconds.size());
        return rule.get(By.BYSETPOS).isEmpty() ? seconds : atListedPositions(day, seconds, budget);
    }

    /** A part finer than the frequency adds times; any other only filters them. */
    private List<Integer> values(By by, int seconds, int ofPeriod, int ofStart) {
        if (seconds >= unit) {
            return rule.allows(by, ofPeriod) ? List.of(ofPeriod) : List.of();
        }
        return rule.get(by).isEmpty() || start.isDate() ? List.of(ofStart) : rule.get(by);
    }

    /** BYSETPOS numbers all occurrences in a period, and each of its days has the same times. */
    private List<Integer> atListedPositions(LocalDate day, List<Integer> seconds, WorkLimit budget) {
        LocalDate period = days.periodOf(day);
        int before = 0;
        int all = 0;
        for (LocalDate other = period; days.periodOf(other).equals(period); other = other.plusDays(1)) {
            budget.spend(1);
            if (days.includes(other)) {
                all += seconds.size();
                before += other.isBefore(day) ? seconds.size() : 0;
            }
        }
        List<Integer> listed = new ArrayList<>();
        for (int i = 0; i < seconds.size(); i++) {
            if (rule.allows(By.BYSETPOS, before + i + 1, all)) {
                listed.add(seconds.get(i));
            }
        }
        return listed;
    }

    private static Time parseUntil(String text, Time start) {
        try {
            return Time.parse(text, start.zone(), start.zone());
        } catch (Unreadable e) {
            throw new Unreadable("has a bad UNTIL");
        }
    }
}
