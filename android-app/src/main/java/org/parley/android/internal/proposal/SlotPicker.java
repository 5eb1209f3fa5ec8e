package org.parley.android.internal.proposal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;
import static org.parley.app.spi.Words.tr;

import android.app.TimePickerDialog;
import android.os.Bundle;
import android.text.format.DateFormat;
import android.util.TypedValue;
import android.view.View;
import android.view.ViewGroup;
import android.widget.CheckBox;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.Views;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.page.TextField;
import org.parley.api.BadInputException;
import org.parley.app.spi.Dates;
import org.parley.app.spi.ProposalDraft;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.Times;

/** A week to pick a day from and that day's times to tick, or a month of whole days. All lie in the meeting's zone. */
final class SlotPicker {
    private static final String SLOTS = "slots";
    private static final String DAY = "slots.day";
    private static final String WHOLE_DAYS = "slots.whole";
    private static final int WEEKS_OF_DAYS = 5;
    private static final List<LocalTime> USUAL = IntStream.range(0, 24)
            .mapToObj(half -> LocalTime.of(8, 0).plusMinutes(30L * half))
            .collect(toList());

    private final PageContext stage;
    private final Bundle state;
    private final DetailsForm details;

    SlotPicker(PageContext stage, DetailsForm details) {
        this.stage = stage;
        this.details = details;
        state = stage.state();
    }

    List<Slot> slots() {
        return ProposalDraft.slotsIn(state.getString(SLOTS, ""), details.zone(), details.length());
    }

    void set(List<Slot> slots) {
        keep(slots);
        slots.stream().findFirst().ifPresent(first -> {
            state.putBoolean(WHOLE_DAYS, first.day().isPresent());
            state.putLong(DAY, Dates.dayOf(first, details.zone()).toEpochDay());
        });
    }

    void render(PageLayout frame) {
        Views ui = frame.ui;
        boolean whole = state.getBoolean(WHOLE_DAYS);
        List<Slot> chosen = slots();
        Map<LocalDate, List<Slot>> byDay =
                chosen.stream().collect(groupingBy(slot -> Dates.dayOf(slot, details.zone()), TreeMap::new, toList()));
        chips(
                frame,
                "kind",
                2,
                List.of(false, true),
                kind -> ui.chip(
                        tr(kind ? "slots.days" : "slots.times"), tr(kind ? "slots.days" : "slots.times"), () -> {
                            state.putBoolean(WHOLE_DAYS, kind);
                            stage.refresh();
                        }),
                kind -> kind == whole);
        calendar(frame, whole, chosen, byDay.keySet());
        if (!whole) {
            times(frame, byDay);
        }
        frame.body.text(TextStyle.SECTION, tr("slots.count", chosen.size()));
        frame.body.text(
                TextStyle.MUTED,
                byDay.entrySet().stream()
                        .map(day -> Dates.shortDay(day.getKey()) + ": "
                                + day.getValue().stream()
                                        .map(slot -> slot.day().isPresent() ? tr("all.day") : Dates.time(timeOf(slot)))
                                        .collect(joining(", ")))
                        .collect(joining("\n")));
    }

    private void calendar(PageLayout frame, boolean whole, List<Slot> chosen, Set<LocalDate> used) {
        Views ui = frame.ui;
        int weeks = whole ? WEEKS_OF_DAYS : 1;
        LocalDate first = day().with(TemporalAdjusters.previousOrSame(Dates.firstWeekday()));
        List<LocalDate> days =
                Stream.iterate(first, day -> day.plusDays(1)).limit(7L * weeks).collect(toList());
        String span = Dates.dayOfMonth(first) + " – " + Dates.dayOfMonth(days.get(days.size() - 1));
        LinearLayout pager = frame.body.put(
                "pager",
                List.of(weeks),
                () -> ui.line(
                        0,
                        1,
                        ui.icon(R.drawable.earlier, tr("slots.earlier"), () -> show(day().minusWeeks(weeks))),
                        ui.text(TextStyle.HEADING, span),
                        ui.icon(R.drawable.later, tr("slots.later"), () -> show(day().plusWeeks(weeks)))));
        pager.getChildAt(1).setTextAlignment(View.TEXT_ALIGNMENT_CENTER);
        TextField.show((TextView) pager.getChildAt(1), span);
        List<CheckBox> cells = chips(
                frame,
                "days" + whole,
                7,
                days,
                day -> {
                    CheckBox cell = ui.chip("", "", () -> {
                        if (whole) {
                            toggle(Slot.wholeDay(day, details.zone()));
                        } else {
                            show(day);
                        }
                    });
                    // Seven must fit side by side, whatever size the user has chosen for text.
                    cell.setTextSize(TypedValue.COMPLEX_UNIT_DIP, ui.hasLargeFont() ? 15 : 13);
                    cell.setMinHeight(ui.px(56));
                    return cell;
                },
                day -> whole ? chosen.contains(Slot.wholeDay(day, details.zone())) : day.equals(day()));
        for (int index = 0; index < days.size(); index++) {
            LocalDate day = days.get(index);
            boolean marked = !whole && used.contains(day);
            boolean offered = !day.isBefore(today()) || used.contains(day);
            CheckBox cell = cells.get(index);
            TextField.show(cell, Dates.weekday(day) + "\n" + day.getDayOfMonth() + (marked ? " •" : ""));
            cell.setContentDescription(Dates.day(day) + (marked ? ", " + tr("phone.has.times") : ""));
            cell.setEnabled(offered);
            cell.setAlpha(offered ? 1 : 0.35f);
        }
    }

    private void times(PageLayout frame, Map<LocalDate, List<Slot>> byDay) {
        LocalDate day = day();
        Set<LocalTime> ticked = timesAmong(byDay.getOrDefault(day, List.of()));
        List<LocalTime> times = Stream.concat(USUAL.stream(), ticked.stream())
                .distinct()
                .sorted()
                .collect(toList());
        boolean abroad = !details.zone().equals(ZoneId.systemDefault());
        frame.body.text(
                TextStyle.MUTED,
                tr("phone.starts", Dates.shortDay(day)) + (abroad ? " (" + Dates.zone(details.zone()) + ")" : ""));
        chips(
                frame,
                "times" + day,
                frame.ui.hasLargeFont() ? 3 : 4,
                times,
                time -> frame.ui.chip(
                        Dates.time(time), Dates.shortDay(day) + ", " + Dates.time(time), () -> toggle(time)),
                ticked::contains);
        frame.body.quiet(
                tr("phone.other.time"),
                () -> stage.show(context -> new TimePickerDialog(
                        context,
                        (picker, hour, minute) -> toggle(LocalTime.of(hour, minute)),
                        12,
                        0,
                        DateFormat.is24HourFormat(context))));
        if (ticked.isEmpty()) {
            byDay.entrySet().stream()
                    .filter(other -> other.getKey().isBefore(day)
                            && !timesAmong(other.getValue()).isEmpty())
                    .reduce((earlier, later) -> later)
                    .ifPresent(last -> frame.body.tonal(
                            tr("phone.same.times", Dates.shortDay(last.getKey())),
                            () -> timesAmong(last.getValue()).forEach(this::toggle)));
        }
    }

    /** A grid with a chip for each value, which keeps its views while the values stay. */
    private static <T> List<CheckBox> chips(
            PageLayout frame,
            String name,
            int columns,
            List<T> values,
            Function<T, CheckBox> maker,
            Predicate<T> isOn) {
        LinearLayout grid = frame.body.put(
                name,
                values,
                () -> frame.ui.grid(columns, 0, values.stream().map(maker).collect(toList())));
        List<CheckBox> chips = new ArrayList<>();
        for (T value : values) {
            CheckBox chip =
                    (CheckBox) ((ViewGroup) grid.getChildAt(chips.size() / columns)).getChildAt(chips.size() % columns);
            chip.setChecked(isOn.test(value));
            chips.add(chip);
        }
        return chips;
    }

    private void toggle(LocalTime time) {
        // A time that the clocks show twice can be in an edited meeting, and must still come off.
        Optional<Slot> ticked = slots().stream()
                .filter(slot -> !slot.day().isPresent()
                        && slot.start().atZone(details.zone()).toLocalDateTime().equals(day().atTime(time)))
                .findFirst();
        try {
            toggle(ticked.orElseGet(
                    () -> Slot.at(Times.resolve(day().atTime(time), details.zone()), details.length())));
        } catch (BadInputException e) {
            stage.complain(PageContext.WHOLE_PAGE, tr("slots.clocks"));
        }
    }

    private void toggle(Slot slot) {
        Set<Slot> slots = new TreeSet<>(slots());
        if (!slots.remove(slot)) {
            slots.add(slot);
        }
        keep(List.copyOf(slots));
        stage.forgive();
    }

    private void keep(List<Slot> slots) {
        state.putString(SLOTS, ProposalDraft.lineOf(slots));
    }

    private void show(LocalDate day) {
        boolean past = day.isBefore(today())
                && slots().stream()
                        .noneMatch(slot -> Dates.dayOf(slot, details.zone()).isBefore(today()));
        state.putLong(DAY, (past ? today() : day).toEpochDay());
        stage.refresh();
    }

    private Set<LocalTime> timesAmong(List<Slot> slots) {
        return slots.stream()
                .filter(slot -> !slot.day().isPresent())
                .map(this::timeOf)
                .collect(toSet());
    }

    private LocalTime timeOf(Slot slot) {
        return slot.start().atZone(details.zone()).toLocalTime();
    }

    private LocalDate day() {
        return LocalDate.ofEpochDay(state.getLong(DAY, today().plusDays(1).toEpochDay()));
    }

    private LocalDate today() {
        return LocalDate.now(details.zone());
    }
}
