package org.parley.desktop.internal.answer;

import static org.parley.app.spi.Words.tr;

import java.awt.BasicStroke;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.time.ZoneId;
import java.util.List;
import javax.swing.KeyStroke;
import org.jspecify.annotations.Nullable;
import org.parley.app.spi.AnswerDraft;
import org.parley.app.spi.Dates;
import org.parley.client.meeting.Slot;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Row;
import org.parley.desktop.internal.kit.RowList;
import org.parley.desktop.internal.kit.Theme;

/** The ticked slots, best first. Dropping one on another ties them; dropping it at another's edge passes that one. */
final class RankList extends RowList {
    private final AnswerDraft draft;
    private final int levels;
    private @Nullable Slot dragged;
    private @Nullable Drop drop;

    /** {@code side} is -1 above the row, 0 on it, and 1 below. */
    private record Drop(int row, int side) {}

    RankList(AnswerDraft draft, int levels) {
        super("rank.list", 46);
        this.draft = draft;
        this.levels = levels;
        Controls.bind(this, WHEN_FOCUSED, KeyStroke.getKeyStroke("alt UP"), () -> moveChosen(-1));
        Controls.bind(this, WHEN_FOCUSED, KeyStroke.getKeyStroke("alt DOWN"), () -> moveChosen(1));
        addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                int row = locationToIndex(event.getPoint());
                dragged = row < 0 ? null : draft.inOrder().get(row);
            }

            @Override
            public void mouseReleased(MouseEvent event) {
                finishDrag();
            }
        });
    }

    void refresh(@Nullable Slot chosen) {
        ZoneId here = ZoneId.systemDefault();
        List<Row> rows = draft.inOrder().stream()
                .map(slot -> new Row(
                        slot.toString(),
                        Dates.shortDay(Dates.dayOf(slot, here)),
                        Dates.hours(slot, here),
                        "muted",
                        tr("rank.place", Math.min(levels, draft.tierOf(slot) + 1))))
                .toList();
        setRows(rows, String.valueOf(chosen));
        setFocusable(!rows.isEmpty());
        ensureIndexIsVisible(getSelectedIndex());
    }

    void moveChosen(int direction) {
        if (!draft.inOrder().isEmpty()) {
            Slot slot = draft.inOrder().get(Math.max(0, getSelectedIndex()));
            draft.move(slot, direction);
            refresh(slot);
        }
    }

    /** A list would move its selection along with the pointer. */
    @Override
    protected void processMouseMotionEvent(MouseEvent event) {
        if (event.getID() != MouseEvent.MOUSE_DRAGGED || dragged == null) {
            super.processMouseMotionEvent(event);
            return;
        }
        int row = locationToIndex(event.getPoint());
        double depth = event.getY() / (double) getFixedCellHeight() - row;
        double edge = draft.allowsTies() ? 0.28 : 0.5;
        drop = new Drop(row, depth < edge ? -1 : depth >= 1 - edge ? 1 : 0);
        scrollRectToVisible(new Rectangle(event.getPoint()));
        repaint();
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        super.paintComponent(graphics);
        if (getModel().getSize() == 0) {
            Graphics2D g = Theme.smooth(graphics);
            String hint = tr("rank.empty");
            g.setColor(Theme.colour("muted"));
            g.drawString(hint, (getWidth() - g.getFontMetrics().stringWidth(hint)) / 2, getHeight() / 2);
            g.dispose();
        }
        Drop target = drop;
        if (target != null) {
            Graphics2D g = Theme.smooth(graphics);
            Rectangle row = getCellBounds(target.row(), target.row());
            g.setColor(Theme.colour("link"));
            g.setStroke(new BasicStroke(2));
            if (target.side() == 0) {
                g.drawRoundRect(6, row.y + 2, row.width - 12, row.height - 4, 12, 12);
            } else {
                g.fillRect(6, target.side() < 0 ? row.y : row.y + row.height - 3, row.width - 12, 3);
            }
            g.dispose();
        }
    }

    private void finishDrag() {
        Slot slot = dragged;
        Drop target = drop;
        dragged = null;
        drop = null;
        if (slot != null && target != null) {
            int tier = draft.tierOf(draft.inOrder().get(target.row()));
            draft.place(slot, target.side() > 0 ? tier + 1 : tier, target.side() == 0);
            refresh(slot);
        }
        repaint();
    }
}
