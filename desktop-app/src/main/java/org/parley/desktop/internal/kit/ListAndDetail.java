package org.parley.desktop.internal.kit;

import com.formdev.flatlaf.util.UIScale;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.LayoutFocusTraversalPolicy;

/** A list at the side, and the chosen entry beside it. */
public abstract class ListAndDetail extends JPanel {
    private final RowList list;
    private final Region detail = new Region();
    private final JPanel buttons = Controls.padded(Controls.column(4), 14, 12, 10, 12);
    private String chosen = "";

    protected ListAndDetail(String key) {
        super(new BorderLayout());
        list = new RowList(key, 56);
        list.onChoice(this::choose);
        JPanel side = Controls.styled(new JPanel(new BorderLayout()), "side");
        side.setPreferredSize(new Dimension(UIScale.scale(256), 0));
        side.add(buttons, BorderLayout.NORTH);
        side.add(Controls.bare(list));
        // Tab finishes with the side before it enters the entry.
        side.setFocusTraversalPolicyProvider(true);
        side.setFocusTraversalPolicy(new LayoutFocusTraversalPolicy());
        add(side, BorderLayout.WEST);
        add(detail);
    }

    protected abstract List<Row> rows();

    /** Shows the entry with that id or, if there is none, a hint. */
    protected abstract void present(String id, Region region);

    protected final void offer(JButton button) {
        buttons.add(button);
    }

    public final void choose(String id) {
        chosen = id;
        refresh();
        list.ensureIndexIsVisible(list.getSelectedIndex());
    }

    public final void refresh() {
        List<Row> rows = rows();
        if (rows.stream().noneMatch(row -> row.id().equals(chosen))) {
            chosen = rows.isEmpty() ? "" : rows.get(0).id();
        }
        list.setRows(rows, chosen);
        list.setFocusable(!rows.isEmpty());
        present(chosen, detail);
    }
}
