package org.parley.desktop.internal.run;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.util.UIScale;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.KeyboardFocusManager;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.SwingConstants;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Theme;

/** Cells to read, shown as text and never as markup. Only those in sight are asked for. */
final class CellTable extends JTable {
    private static final int MOST_IN_SIGHT = 7;

    /** {@code emphasised} tells by row and column whether a cell counts; the others are dimmed. */
    CellTable(
            String key,
            List<String> headings,
            int rows,
            BiFunction<Integer, Integer, String> cell,
            BiPredicate<Integer, Integer> emphasised) {
        super(new AbstractTableModel() {
            @Override
            public int getRowCount() {
                return rows;
            }

            @Override
            public int getColumnCount() {
                return headings.size();
            }

            @Override
            public String getColumnName(int column) {
                return headings.get(column);
            }

            @Override
            public Object getValueAt(int row, int column) {
                return cell.apply(row, column);
            }
        });
        Controls.named(this, key);
        setDefaultRenderer(Object.class, Controls.plain(new DefaultTableCellRenderer() {
            @Override
            public Component getTableCellRendererComponent(
                    JTable table, Object value, boolean selected, boolean focused, int row, int column) {
                boolean counts = emphasised.test(row, column);
                setForeground(counts ? table.getForeground() : Theme.colour("muted"));
                setBackground(counts ? table.getBackground() : Theme.colour("side"));
                return super.getTableCellRendererComponent(table, value, selected, focused, row, column);
            }
        }));
        // Swing's own would offer the cells to other programs as HTML too.
        setTransferHandler(null);
        getTableHeader().setReorderingAllowed(false);
        getTableHeader().putClientProperty(FlatClientProperties.STYLE, "font: bold");
        if (getTableHeader().getDefaultRenderer() instanceof JLabel heading) {
            heading.setHorizontalAlignment(SwingConstants.LEADING);
        }
        setRowHeight(UIScale.scale(24));
        setFocusTraversalKeys(KeyboardFocusManager.FORWARD_TRAVERSAL_KEYS, null);
        setFocusTraversalKeys(KeyboardFocusManager.BACKWARD_TRAVERSAL_KEYS, null);
        setAutoResizeMode(headings.size() > MOST_IN_SIGHT ? AUTO_RESIZE_OFF : AUTO_RESIZE_ALL_COLUMNS);
        setPreferredScrollableViewportSize(
                new Dimension(UIScale.scale(100), getRowHeight() * Math.min(MOST_IN_SIGHT, rows)));
    }

    JComponent framed() {
        JPanel frame = Controls.panel("", "[0::,grow,fill]", "");
        frame.add(new JScrollPane(this), "hmin pref");
        return frame;
    }
}
