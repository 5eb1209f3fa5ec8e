package org.parley.desktop.internal.proposal;

import static org.parley.app.spi.Words.tr;

import java.awt.BorderLayout;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.swing.ButtonGroup;
import javax.swing.JCheckBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JRadioButton;
import org.parley.app.spi.Dates;
import org.parley.client.meeting.Slot;
import org.parley.desktop.internal.kit.Cell;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Grid;
import org.parley.desktop.internal.kit.Region;

/** Proposes times on a week's grid, or whole days on a month's. */
final class SlotChooser extends JPanel {
    private static final int FIRST_HOUR = 8;
    private static final int LAST_HOUR = 19;

    private final NavigableSet<Instant> starts = new TreeSet<>();
    private final NavigableSet<LocalDate> days = new TreeSet<>();
    private final Region grid = new Region();
    private final JLabel period = Controls.label("", "heading");
    private final Feedback count = new Feedback();
    private final JCheckBox allHours = Controls.check("slots.night", false);
    private final Choice<Integer> step =
            Controls.named(new Choice<>(List.of(60, 30, 15), minutes -> tr("slots.every", minutes)), "slots.step");
    private final JRadioButton wholeDays;
    private ZoneId zone;
    private LocalDate shown;

    SlotChooser(ZoneId zone, List<Slot> before) {
        super(new BorderLayout());
        this.zone = zone;
        before.forEach(slot -> slot.day().ifPresentOrElse(days::add, () -> starts.add(slot.start())));
        shown = before.isEmpty() ? LocalDate.now(zone).plusDays(2) : Dates.dayOf(before.get(0), zone);
        ButtonGroup kind = new ButtonGroup();
        boolean onlyDays = starts.isEmpty() && !days.isEmpty();
        JRadioButton times = Controls.radio("slots.times", kind, !onlyDays, this::rebuild);
        wholeDays = Controls.radio("slots.days", kind, onlyDays, this::rebuild);
        allHours.addActionListener(event -> rebuild());
        step.addActionListener(event -> rebuild());
        add(Controls.column(
                6,
                Controls.spread(new Flow(times, wholeDays), allHours, step),
                Controls.spread(
                        Controls.column(0, period, count),
                        Controls.button("slots.earlier", () -> turn(-1)),
                        Controls.button("slots.later", () -> turn(1))),
                grid));
    }

    /** The times chosen so far keep their place on the clock. */
    void showIn(ZoneId chosen) {
        List<Instant> moved = starts.stream()
                .map(start -> start.atZone(zone).withZoneSameLocal(chosen).toInstant())
                .toList();
        starts.clear();
        starts.addAll(moved);
        zone = chosen;
        rebuild();
    }

    List<Slot> slots(Duration duration) {
        return Stream.concat(
                        starts.stream().map(start -> Slot.at(start, duration)),
                        days.stream().map(day -> Slot.wholeDay(day, zone)))
                .sorted()
                .toList();
    }

    ZoneId zone() {
        return zone;
    }

    void refuse(String message) {
        count.error(message);
    }

    private void turn(int direction) {
        shown = wholeDays.isSelected() ? shown.plusMonths(direction).withDayOfMonth(1) : shown.plusWeeks(direction);
        rebuild();
    }

    private void rebuild() {
        boolean month = wholeDays.isSelected();
        allHours.setEnabled(!month);
        step.setEnabled(!month);
        grid.show(List.of(shown, zone, month, allHours.isSelected(), step.value()), month ? this::month : this::week);
        recount();
    }

    private void recount() {
        int chosen = starts.size() + days.size();
        Controls.styled(count, "muted").say(chosen == 0 ? tr("slots.hint") : tr("slots.count", chosen));
    }

    private Grid week() {
        LocalDate first = shown.with(TemporalAdjusters.previousOrSame(Dates.firstWeekday()));
        period.setText(Dates.dayOfMonth(first) + " – " + Dates.dayOfMonth(first.plusDays(6)) + " "
                + first.plusDays(6).getYear() + " · " + Dates.zone(zone));
        Set<LocalTime> times = new TreeSet<>();
        int end = allHours.isSelected() ? 24 * 60 : LAST_HOUR * 60 + 1;
        for (int minute = allHours.isSelected() ? 0 : FIRST_HOUR * 60; minute < end; minute += step.value()) {
            times.add(LocalTime.MIDNIGHT.plusMinutes(minute));
        }
        starts.forEach(start -> times.add(start.atZone(zone).toLocalTime()));
        Grid week = new Grid("slots.grid", 28);
        for (int day = 0; day < 7; day++) {
            week.columnCaption(day + 1, 0, Dates.weekday(first.plusDays(day)), Dates.dayOfMonth(first.plusDays(day)));
        }
        int row = 1;
        for (LocalTime time : times) {
            week.rowCaption(row, Dates.time(time));
            for (int day = 0; day < 7; day++) {
                week.put(day + 1, row, timeCell(first.plusDays(day).atTime(time)));
            }
            row++;
        }
        return week;
    }

    private Cell timeCell(LocalDateTime time) {
        ZonedDateTime earlier = time.atZone(zone);
        Instant later = earlier.withLaterOffsetAtOverlap().toInstant();
        Instant start = starts.contains(later) ? later : earlier.toInstant();
        boolean chosen = earlier.toLocalDateTime().equals(time) && starts.contains(start);
        Cell cell = new Cell(
                Dates.day(time.toLocalDate()) + ", " + Dates.time(time.toLocalTime()),
                "",
                chosen,
                on -> mark(starts, start, on));
        boolean unclear = zone.getRules().getTransition(time) != null;
        if (unclear) {
            cell.shade(tr("slots.clocks"));
        }
        cell.setEnabled(chosen || (!unclear && start.isAfter(Instant.now())));
        return cell;
    }

    private Grid month() {
        LocalDate first = shown.withDayOfMonth(1);
        LocalDate corner = first.with(TemporalAdjusters.previousOrSame(Dates.firstWeekday()));
        period.setText(Dates.month(first));
        Grid month = new Grid("slots.grid", 54);
        for (int day = 0; day < 7; day++) {
            month.columnCaption(day + 1, 0, "", Dates.weekday(corner.plusDays(day)));
        }
        first.datesUntil(first.plusMonths(1)).forEach(day -> {
            int index = (int) ChronoUnit.DAYS.between(corner, day);
            Cell cell = new Cell(
                    Dates.day(day), String.valueOf(day.getDayOfMonth()), days.contains(day), on -> mark(days, day, on));
            cell.setEnabled(cell.isSelected() || !day.isBefore(LocalDate.now(zone)));
            month.put(index % 7 + 1, index / 7 + 1, cell);
        });
        return month;
    }

    private <T> void mark(Set<T> chosen, T value, boolean on) {
        if (on) {
            chosen.add(value);
        } else {
            chosen.remove(value);
        }
        recount();
    }
}
