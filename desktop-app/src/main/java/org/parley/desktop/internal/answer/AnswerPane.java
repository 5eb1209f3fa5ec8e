package org.parley.desktop.internal.answer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import java.awt.BorderLayout;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.LayoutFocusTraversalPolicy;
import org.jspecify.annotations.Nullable;
import org.parley.app.spi.AnswerDraft;
import org.parley.app.spi.Dates;
import org.parley.app.spi.SlotMark;
import org.parley.client.calendar.BusyTimes;
import org.parley.client.files.UserFile;
import org.parley.client.meeting.Clashes;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Slot;
import org.parley.desktop.internal.kit.Cell;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Grid;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;

/** A meeting's slots on a grid in the user's own zone, and under a rule with ranks the ranking of those they tick. */
public final class AnswerPane extends JPanel {
    private static final int DAYS_IN_A_ROW = 5;

    private final WindowContent stage;
    private final Meeting meeting;
    private final String me;
    private final AnswerDraft draft;
    private final Runnable changed;
    private final ZoneId here = ZoneId.systemDefault();
    private final Region grid = new Region();
    private final RankList ranking;
    private final JLabel counts = Controls.label("", "muted");
    private final Feedback feedback = new Feedback();
    private final Set<Slot> fresh;
    private final boolean abroad;

    /** Slots share a row if they start at the same time; {@code repeat} tells apart those that also share the day. */
    private record Line(int minute, int repeat) {}

    public AnswerPane(WindowContent stage, Meeting meeting, String me, AnswerDraft draft, Runnable changed) {
        super(new BorderLayout());
        this.me = me;
        this.stage = stage;
        this.meeting = meeting;
        this.draft = draft;
        this.changed = changed;
        draft.adaptTo(meeting.slots());
        ZoneId theirs = meeting.details().zone();
        abroad = meeting.slots().stream().anyMatch(slot -> Dates.differsIn(slot, theirs));
        fresh = draft.added();
        ranking = new RankList(
                draft, meeting.method().forSlots(meeting.slots().size()).levels());
        String hint = tr(SlotMark.isAskedIn(meeting) ? "answer.marks" : "answer.hint")
                + (abroad ? " " + tr("answer.zones", Dates.zone(here), Dates.zone(theirs)) : "")
                + (fresh.isEmpty() ? "" : " " + tr("answer.fresh"));
        JPanel ticking = Controls.column(
                8,
                Controls.column(2, Controls.heading("answer.grid"), Controls.text(hint, "small")),
                grid,
                counts,
                new Flow(
                        Controls.button("answer.all", this::tickAll),
                        Controls.button("answer.import", this::importCalendar)),
                feedback);
        ticking.setFocusTraversalPolicyProvider(true);
        ticking.setFocusTraversalPolicy(new LayoutFocusTraversalPolicy());
        JPanel both = Controls.panel("gapx 22", "[0:0,grow,fill][]", "[top]");
        both.add(ticking);
        counts.setVisible(SlotMark.isAskedIn(meeting));
        if (meeting.isRanked() && !SlotMark.isAskedIn(meeting)) {
            both.add(rankingColumn(), "w 240!");
        }
        add(both);
        redraw();
    }

    private JComponent rankingColumn() {
        JPanel column = Controls.column(
                8,
                Controls.column(
                        2,
                        Controls.heading("rank.list"),
                        Controls.text(tr(draft.allowsTies() ? "rank.hint" : "rank.strict"), "small")));
        column.add(Controls.bare(ranking), "h 207!");
        JPanel buttons = Controls.panel("gapx 4", "[0:0,grow,fill]", "");
        buttons.add(Controls.button("rank.up", () -> ranking.moveChosen(-1)));
        buttons.add(Controls.button("rank.down", () -> ranking.moveChosen(1)));
        column.add(buttons);
        return column;
    }

    private void redraw() {
        grid.show(new Object(), this::slotGrid);
        changed(null);
    }

    private void changed(@Nullable Slot slot) {
        ranking.refresh(slot);
        counts.setText(draft.counts());
        changed.run();
    }

    private Grid slotGrid() {
        Map<LocalDate, List<Slot>> byDay = meeting.slots().stream()
                .collect(Collectors.groupingBy(slot -> Dates.dayOf(slot, here), TreeMap::new, toList()));
        List<LocalDate> days = List.copyOf(byDay.keySet());
        Grid cells = new Grid("answer.grid", 44);
        int row = 0;
        for (int first = 0; first < days.size(); first += DAYS_IN_A_ROW) {
            Map<Line, Map<Integer, Slot>> lines =
                    new TreeMap<>(Comparator.comparingInt(Line::minute).thenComparingInt(Line::repeat));
            for (int column = 1; column <= DAYS_IN_A_ROW && first + column <= days.size(); column++) {
                LocalDate day = days.get(first + column - 1);
                cells.columnCaption(column, row, Dates.weekday(day), Dates.dayOfMonth(day));
                Map<Integer, Integer> repeats = new HashMap<>();
                for (Slot slot : requireNonNull(byDay.get(day))) {
                    int minute = slot.day().isPresent()
                            ? -1
                            : slot.start().atZone(here).toLocalTime().toSecondOfDay() / 60;
                    lines.computeIfAbsent(
                                    new Line(minute, repeats.merge(minute, 1, Integer::sum)), line -> new TreeMap<>())
                            .put(column, slot);
                }
            }
            row++;
            for (Map.Entry<Line, Map<Integer, Slot>> line : lines.entrySet()) {
                int at = row++;
                int minute = line.getKey().minute();
                cells.rowCaption(at, minute < 0 ? tr("all.day") : Dates.time(LocalTime.MIDNIGHT.plusMinutes(minute)));
                line.getValue().forEach((column, slot) -> cells.put(column, at, cell(slot)));
            }
        }
        return cells;
    }

    private Cell cell(Slot slot) {
        ZoneId theirs = meeting.details().zone();
        boolean busy = draft.isBusy(slot);
        String name = Dates.slot(slot, here);
        String caption = busy ? tr("answer.busy") : "";
        if (abroad && slot.day().isEmpty()) {
            name += " (" + tr("in.zone", Dates.zone(theirs), Dates.slot(slot, theirs)) + ")";
            caption = Dates.time(slot.start().atZone(theirs).toLocalTime());
        }
        if (fresh.contains(slot)) {
            caption = tr("answer.new");
            name += ", " + caption;
        }
        Cell cell = SlotMark.isAskedIn(meeting)
                ? Cell.threeWay(name, caption, draft.markOf(slot), mark -> {
                    draft.mark(slot, mark);
                    changed(slot);
                })
                : new Cell(name, caption, draft.tierOf(slot) >= 0, on -> {
                    draft.tick(slot, on);
                    changed(slot);
                });
        if (busy) {
            cell.shade(tr("answer.busy"));
        }
        return cell;
    }

    private void tickAll() {
        draft.tickAllFree();
        redraw();
    }

    private void importCalendar() {
        Optional.of(stage.filesToRead(tr("answer.import")))
                .filter(files -> !files.isEmpty())
                .ifPresent(files -> feedback.run(Jobs.of(() -> clashesWith(files)), clashes -> {
                    draft.heed(clashes);
                    redraw();
                    String summary = tr(
                            "answer.imported",
                            clashes.busy().size(),
                            meeting.slots().size());
                    if (clashes.problems().isEmpty()) {
                        feedback.good(summary);
                    } else {
                        feedback.error(summary + "\n" + String.join("\n", clashes.problems()));
                    }
                }));
    }

    private Clashes clashesWith(List<Path> files) {
        List<UserFile> calendars = files.stream()
                .map(file -> new UserFile(
                        String.valueOf(file.getFileName()), UserFile.read(file).bytes()))
                .toList();
        return Clashes.of(meeting.slots(), BusyTimes.read(calendars, here, Optional.of(me), List.of()), here);
    }
}
