package org.parley.client.calendar.internal;

import static java.time.temporal.ChronoUnit.MONTHS;
import static java.time.temporal.ChronoUnit.WEEKS;
import static java.time.temporal.ChronoUnit.YEARS;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import org.parley.client.calendar.internal.RuleParts.By;
import org.parley.client.calendar.internal.RuleParts.Weekday;

/** On which days a rule may fall. Each day is judged by itself, so a day far from the start costs no more than the first. */
record RuleDays(RuleParts rule, LocalDate start) {
    /** The first day of the year, month or week that the rule's frequency puts this day in; else the day itself. */
    LocalDate periodOf(LocalDate day) {
        return switch (rule.frequency()) {
            case YEARS -> day.withDayOfYear(1);
            case MONTHS -> day.withDayOfMonth(1);
            case WEEKS -> day.with(TemporalAdjusters.previousOrSame(rule.weekStart()));
            default -> day;
        };
    }

    boolean includes(LocalDate day) {
        return rule.allows(By.BYMONTH, day.getMonthValue())
                && rule.allows(By.BYMONTHDAY, day.getDayOfMonth(), day.lengthOfMonth())
                && rule.allows(By.BYYEARDAY, day.getDayOfYear(), day.lengthOfYear())
                && isOnAListedWeekday(day)
                && isInAListedWeek(day)
                && followsTheStart(day)
                && isInStep(day);
    }

    private boolean isInStep(LocalDate day) {
        ChronoUnit unit = rule.frequency();
        return unit.isTimeBased() || unit.between(periodOf(start), periodOf(day)) % rule.interval() == 0;
    }

    /** A rule that names no day takes the start's. */
    private boolean followsTheStart(LocalDate day) {
        ChronoUnit unit = rule.frequency();
        if (!rule.weekdays().isEmpty()
                || !rule.get(By.BYMONTHDAY).isEmpty()
                || !rule.get(By.BYYEARDAY).isEmpty()) {
            return true;
        }
        if (unit == WEEKS || !rule.get(By.BYWEEKNO).isEmpty()) {
            return day.getDayOfWeek() == start.getDayOfWeek();
        }
        if (unit == YEARS && rule.get(By.BYMONTH).isEmpty() && day.getMonth() != start.getMonth()) {
            return false;
        }
        return (unit != YEARS && unit != MONTHS) || day.getDayOfMonth() == start.getDayOfMonth();
    }

    private boolean isOnAListedWeekday(LocalDate day) {
        for (Weekday weekday : rule.weekdays()) {
            if (weekday.day() == day.getDayOfWeek() && isNth(day, weekday.nth())) {
                return true;
            }
        }
        return rule.weekdays().isEmpty();
    }

    private boolean isNth(LocalDate day, int nth) {
        if (nth == 0 || (rule.frequency() != YEARS && rule.frequency() != MONTHS)) {
            return true;
        }
        boolean ofYear = rule.frequency() == YEARS && rule.get(By.BYMONTH).isEmpty();
        int position = ofYear ? day.getDayOfYear() : day.getDayOfMonth();
        int length = ofYear ? day.lengthOfYear() : day.lengthOfMonth();
        return nth == (position - 1) / 7 + 1 || -nth == (length - position) / 7 + 1;
    }

    private boolean isInAListedWeek(LocalDate day) {
        if (rule.get(By.BYWEEKNO).isEmpty()) {
            return true;
        }
        // A week belongs to the year in which its fourth day lies.
        LocalDate fourth =
                day.with(TemporalAdjusters.previousOrSame(rule.weekStart())).plusDays(3);
        int week = (fourth.getDayOfYear() - 1) / 7 + 1;
        return rule.allows(By.BYWEEKNO, week, week + (fourth.lengthOfYear() - fourth.getDayOfYear()) / 7);
    }
}
