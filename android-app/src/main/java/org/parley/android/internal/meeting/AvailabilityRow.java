package org.parley.android.internal.meeting;

import android.widget.CheckBox;
import android.widget.LinearLayout;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.Views;
import org.parley.app.spi.AnswerDraft;
import org.parley.app.spi.Dates;
import org.parley.app.spi.SlotMark;
import org.parley.client.meeting.Slot;

/** One slot of the grid: its time, and a box each for yes, if need be and no. */
final class AvailabilityRow {
    private AvailabilityRow() {}

    static void render(PageLayout frame, AnswerDraft draft, Slot slot, String hint, Runnable changed) {
        Views ui = frame.ui;
        ZoneId here = ZoneId.systemDefault();
        LinearLayout row = frame.body.put(slot.toString(), List.of(draft, hint), () -> {
            List<CheckBox> boxes = new ArrayList<>();
            for (SlotMark mark : SlotMark.values()) {
                CheckBox box = ui.chip(mark.label(), Dates.slot(slot, here) + ": " + mark.label(), () -> {
                    draft.mark(slot, mark);
                    changed.run();
                });
                box.setTag(mark);
                boxes.add(
                        mark == SlotMark.YES
                                ? box
                                : ui.lightingSoftly(box, mark == SlotMark.NO ? R.color.no : R.color.if_need_be));
            }
            return ui.column(
                    2, ui.caption(Dates.hours(slot, here), TextStyle.MUTED, hint), ui.grid(boxes.size(), 0, boxes));
        });
        for (SlotMark mark : SlotMark.values()) {
            row.<CheckBox>findViewWithTag(mark).setChecked(draft.markOf(slot) == mark);
        }
    }
}
