package org.parley.web.internal.substitutes.org.parley.app.spi;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import org.parley.web.internal.platform.WorkerHost;

/** Dates as the browser writes them for its user's region, which the compiled client has no data for. */
final class WebLocaleDates {
    private WebLocaleDates() {}

    static String time(LocalTime time) {
        return WorkerHost.get().format("time", time.toSecondOfDay() * 1000.0);
    }

    static String weekday(LocalDate day) {
        return format("weekday", day);
    }

    static String day(LocalDate day) {
        return format("day", day);
    }

    static String dayOfMonth(LocalDate day) {
        return format("dayOfMonth", day);
    }

    private static String format(String style, LocalDate day) {
        return WorkerHost.get()
                .format(style, (double) Duration.ofDays(day.toEpochDay()).toMillis());
    }
}
