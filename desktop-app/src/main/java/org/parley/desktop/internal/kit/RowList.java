package org.parley.desktop.internal.kit;

import com.formdev.flatlaf.util.UIScale;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GridLayout;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.ListCellRenderer;
import javax.swing.ListSelectionModel;
import javax.swing.SwingConstants;

/** A list of two-line rows. All have one height, so its length costs nothing. */
public class RowList extends JList<Row> {
    private List<Row> rows = List.of();
    private boolean updating;

    public RowList(String key, int rowHeight) {
        Controls.styled(Controls.named(this, key), "side");
        setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        setFixedCellHeight(UIScale.scale(rowHeight));
        setFixedCellWidth(UIScale.scale(100));
        setCellRenderer(new Renderer());
    }

    /** Tells of the user's choices, but not of those that {@link #setRows} makes. */
    public final void onChoice(Consumer<String> listener) {
        addListSelectionListener(event -> {
            if (!updating && getSelectedValue() != null) {
                listener.accept(getSelectedValue().id());
            }
        });
    }

    public final void setRows(List<Row> fresh, String selected) {
        updating = true;
        if (!fresh.equals(rows)) {
            rows = fresh;
            setListData(fresh.toArray(Row[]::new));
        }
        int index = fresh.stream().map(Row::id).toList().indexOf(selected);
        if (index < 0) {
            clearSelection();
        } else if (index != getSelectedIndex()) {
            setSelectedIndex(index);
        }
        updating = false;
    }

    private static final class Renderer extends JPanel implements ListCellRenderer<Row> {
        private final JLabel title = Controls.label("", "strong");
        private final JLabel detail = Controls.label("", "");
        private final JLabel badge = Controls.label("", "heading accent");
        private boolean selected;
        private boolean focused;

        Renderer() {
            super(new BorderLayout(8, 0));
            JPanel lines = new JPanel(new GridLayout(2, 1));
            lines.setOpaque(false);
            title.setVerticalAlignment(SwingConstants.BOTTOM);
            lines.add(title);
            lines.add(detail);
            add(lines);
            add(badge, BorderLayout.EAST);
            Controls.padded(this, 6, 16, 6, 16).setOpaque(false);
        }

        @Override
        public Component getListCellRendererComponent(
                JList<? extends Row> list, Row row, int index, boolean isSelected, boolean hasFocus) {
            selected = isSelected;
            focused = hasFocus || (list.isFocusOwner() && list.isSelectionEmpty() && index == 0);
            title.setText(row.title());
            detail.setText(row.detail());
            detail.setForeground(Theme.colour(row.style()));
            badge.setText(row.badge());
            getAccessibleContext().setAccessibleName(row.toString());
            return this;
        }

        @Override
        protected void paintComponent(Graphics graphics) {
            Graphics2D g = Theme.smooth(graphics);
            int side = UIScale.scale(6);
            if (selected) {
                g.setColor(Theme.colour("selected"));
                g.fillRoundRect(side, 2, getWidth() - 2 * side, getHeight() - 4, 2 * side, 2 * side);
            }
            if (focused) {
                g.setColor(Theme.colour("link"));
                g.drawRoundRect(side, 2, getWidth() - 2 * side - 1, getHeight() - 5, 2 * side, 2 * side);
            }
            g.dispose();
        }
    }
}
