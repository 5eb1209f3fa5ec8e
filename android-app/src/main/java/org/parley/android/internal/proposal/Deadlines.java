package org.parley.android.internal.proposal;

import static org.parley.app.spi.Words.tr;

import android.app.DatePickerDialog;
import android.app.TimePickerDialog;
import android.content.DialogInterface;
import android.text.format.DateFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Consumer;
import org.parley.android.internal.page.PageContext;

/** Asks for a deadline with the system's own pickers: a day, then an hour, in the user's zone. */
public final class Deadlines {
    private Deadlines() {}

    public static void ask(PageContext stage, Optional<Instant> current, Consumer<Optional<Instant>> chosen) {
        ZoneId here = ZoneId.systemDefault();
        LocalDate suggested = current.filter(Instant.now()::isBefore)
                .orElseGet(Instant::now)
                .atZone(here)
                .toLocalDate()
                .plusDays(2);
        stage.show(context -> {
            // Android counts months from 0.
            DatePickerDialog days = new DatePickerDialog(
                    context,
                    (picker, year, month, day) -> askHour(stage, LocalDate.of(year, month + 1, day), chosen),
                    suggested.getYear(),
                    suggested.getMonthValue() - 1,
                    suggested.getDayOfMonth());
            days.getDatePicker()
                    .setMinDate(
                            LocalDate.now(here).atStartOfDay(here).toInstant().toEpochMilli());
            days.setButton(
                    DialogInterface.BUTTON_NEUTRAL,
                    tr("deadline.none"),
                    (dialog, which) -> chosen.accept(Optional.empty()));
            return days;
        });
    }

    private static void askHour(PageContext stage, LocalDate day, Consumer<Optional<Instant>> chosen) {
        stage.show(context -> new TimePickerDialog(
                context,
                (picker, hour, minute) -> chosen.accept(Optional.of(
                        day.atTime(hour, minute).atZone(ZoneId.systemDefault()).toInstant())),
                18,
                0,
                DateFormat.is24HourFormat(context)));
    }
}
