package org.parley.android.internal.meeting;

import static org.parley.app.spi.Words.tr;

import android.view.DragEvent;
import android.view.View;
import java.time.ZoneId;
import java.util.List;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.Views;
import org.parley.android.internal.page.PageContext;
import org.parley.app.spi.AnswerDraft;
import org.parley.app.spi.Dates;
import org.parley.client.meeting.Slot;

/** The ticked slots, best first. Arrows move one; so does dragging it onto another, or to another's edge. */
record RankingList(PageContext stage, AnswerDraft draft, int levels) {
    private static final float EDGE = 0.28f;

    void render(PageLayout frame) {
        for (Slot slot : draft.inOrder()) {
            frame.body.put("rank" + slot, List.of(draft, placeOf(slot)), () -> row(frame, slot));
        }
    }

    private String placeOf(Slot slot) {
        return tr("rank.place", Math.min(levels, draft.tierOf(slot) + 1));
    }

    private View row(PageLayout frame, Slot slot) {
        Views ui = frame.ui;
        ZoneId here = ZoneId.systemDefault();
        String name = Dates.slot(slot, here);
        View row = ui.line(
                4,
                1,
                ui.padded(ui.text(TextStyle.DUE, placeOf(slot)), 8, 0),
                ui.caption(Dates.shortDay(Dates.dayOf(slot, here)), TextStyle.MUTED, Dates.hours(slot, here)),
                ui.icon(R.drawable.up, tr("rank.up") + ": " + name, () -> move(frame, slot, -1)),
                ui.icon(R.drawable.down, tr("rank.down") + ": " + name, () -> move(frame, slot, 1)));
        row.setBackground(ui.shape(draft.tierOf(slot) == 0 ? R.color.tonal : R.color.card, 12));
        row.setOnLongClickListener(view -> view.startDragAndDrop(null, new View.DragShadowBuilder(view), slot, 0));
        row.setOnDragListener((view, event) -> {
            if (!(event.getLocalState() instanceof Slot dragged)) {
                return false;
            }
            view.setAlpha(
                    event.getAction() == DragEvent.ACTION_DRAG_ENTERED
                                    || event.getAction() == DragEvent.ACTION_DRAG_LOCATION
                            ? 0.6f
                            : 1);
            if (event.getAction() == DragEvent.ACTION_DROP) {
                drop(dragged, slot, event.getY() / view.getHeight());
                // The rows must stay until the framework has told them all that the drag is over.
                view.post(stage::refresh);
            }
            return true;
        });
        return ui.padded(row, 6, 6);
    }

    private void move(PageLayout frame, Slot slot, int direction) {
        draft.move(slot, direction);
        stage.refresh();
        frame.view().announceForAccessibility(Dates.slot(slot, ZoneId.systemDefault()) + ", " + placeOf(slot));
    }

    /** {@code depth} runs from 0 at the top of the target's row to 1 at its foot. */
    private void drop(Slot dragged, Slot target, float depth) {
        float edge = draft.allowsTies() ? EDGE : 0.5f;
        boolean below = depth >= 1 - edge;
        draft.place(dragged, draft.tierOf(target) + (below ? 1 : 0), depth >= edge && !below);
    }
}
