package org.parley.desktop.internal.kit;

import static java.util.Objects.requireNonNull;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.KeyStroke;
import javax.swing.LayoutFocusTraversalPolicy;
import javax.swing.SwingConstants;
import javax.swing.SwingUtilities;
import net.miginfocom.swing.MigLayout;
import org.jspecify.annotations.Nullable;

/**
 * Cells to tick by clicking, by dragging over them, or with the arrow keys and Space. The whole grid is one stop for
 * the Tab key.
 */
public final class Grid extends JPanel {
    private static final Map<String, Point> ARROWS =
            Map.of("LEFT", new Point(-1, 0), "RIGHT", new Point(1, 0), "UP", new Point(0, -1), "DOWN", new Point(0, 1));

    private static final int MAX_COLUMNS = 100;

    private final Map<Cell, Point> places = new LinkedHashMap<>();
    private final int cellHeight;
    private @Nullable Cell current;

    /** Column 0 is for the rows' captions. */
    public Grid(String key, int cellHeight) {
        super(new MigLayout("insets 0, gap 0, novisualpadding", "[right]0[0:0:150,grow,fill]"));
        this.cellHeight = cellHeight;
        Controls.named(this, key).setOpaque(false);
        setFocusTraversalPolicyProvider(true);
        setFocusTraversalPolicy(new LayoutFocusTraversalPolicy() {
            @Override
            protected boolean accept(Component component) {
                return component.equals(current);
            }
        });
    }

    public void columnCaption(int column, int row, String first, String second) {
        JLabel upper = Controls.label(first, "small");
        JLabel lower = Controls.label(second, "strong");
        upper.setHorizontalAlignment(SwingConstants.CENTER);
        lower.setHorizontalAlignment(SwingConstants.CENTER);
        add(
                Controls.padded(Controls.column(0, upper, lower), row == 0 ? 0 : 12, 0, 4, 0),
                "wmin 0, cell " + column + " " + row);
    }

    public void rowCaption(int row, String caption) {
        add(Controls.padded(Controls.label(caption, "small"), 0, 0, 0, 8), "cell 0 " + row);
    }

    public void put(int column, int row, Cell cell) {
        places.put(cell, new Point(column, row));
        add(cell, "wmin 0, h " + cellHeight + "!, cell " + column + " " + row);
        if (current == null && cell.isEnabled()) {
            current = cell;
        }
        ARROWS.forEach((arrow, step) -> {
            Controls.bind(cell, WHEN_FOCUSED, KeyStroke.getKeyStroke(arrow), () -> move(step, false));
            Controls.bind(cell, WHEN_FOCUSED, KeyStroke.getKeyStroke("shift " + arrow), () -> move(step, true));
        });
        cell.addFocusListener(new FocusAdapter() {
            @Override
            public void focusGained(FocusEvent event) {
                current = cell;
            }
        });
        cell.addMouseMotionListener(new MouseAdapter() {
            @Override
            public void mouseDragged(MouseEvent event) {
                if (cell.isEnabled() && SwingUtilities.isLeftMouseButton(event)) {
                    spread(cell, SwingUtilities.convertPoint(cell, event.getPoint(), Grid.this));
                }
            }
        });
    }

    /** Gives all cells between the pressed one and the pointer the pressed one's state. */
    private void spread(Cell pressed, Point pointer) {
        Rectangle swept = pressed.getBounds();
        swept.add(pointer);
        places.keySet().stream()
                .filter(cell -> cell.isEnabled() && cell.getBounds().intersects(swept))
                .forEach(cell -> cell.markLike(pressed));
    }

    /** Left and right follow the reading order, so that gaps never cut a cell off. Up and down keep to the column. */
    private void move(Point step, boolean painting) {
        Cell from = current;
        if (from == null) {
            return;
        }
        Point here = requireNonNull(places.get(from));
        Function<Point, Integer> ahead = place -> (place.x - here.x) * step.x + (place.y - here.y) * step.y;
        Function<Point, Integer> aside = place -> Math.abs((place.x - here.x) * step.y + (place.y - here.y) * step.x);
        Function<Point, Integer> read = place -> ((place.y - here.y) * MAX_COLUMNS + place.x - here.x) * step.x;
        Function<Point, Integer> distance = step.x == 0 ? ahead : read;
        Comparator<Point> nearest =
                step.x == 0 ? Comparator.comparing(aside).thenComparing(ahead) : Comparator.comparing(read);
        places.entrySet().stream()
                .filter(entry -> entry.getKey().isEnabled() && distance.apply(entry.getValue()) > 0)
                .min(Map.Entry.comparingByValue(nearest))
                .map(Map.Entry::getKey)
                .ifPresent(next -> {
                    current = next;
                    next.requestFocusInWindow();
                    if (painting && aside.apply(requireNonNull(places.get(next))) == 0) {
                        next.markLike(from);
                    }
                });
    }
}
