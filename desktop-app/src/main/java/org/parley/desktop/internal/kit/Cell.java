package org.parley.desktop.internal.kit;

import com.formdev.flatlaf.util.UIScale;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.MouseEvent;
import java.util.function.Consumer;
import javax.swing.DefaultButtonModel;
import javax.swing.JToggleButton;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;
import org.parley.app.spi.SlotMark;

/** One time or day in a {@link Grid}. To assistive tools it is a toggle button. */
public final class Cell extends JToggleButton {
    private final String name;
    private final String caption;
    private final boolean threeWay;
    private final Consumer<SlotMark> changed;
    private SlotMark mark;
    private boolean shaded;

    /** A cell that is on or off. */
    public Cell(String name, String caption, boolean selected, Consumer<Boolean> changed) {
        this(name, caption, false, selected ? SlotMark.YES : SlotMark.NO, mark -> changed.accept(mark == SlotMark.YES));
    }

    private Cell(String name, String caption, boolean threeWay, SlotMark mark, Consumer<SlotMark> changed) {
        this.name = name;
        this.caption = caption;
        this.threeWay = threeWay;
        this.mark = mark;
        this.changed = changed;
        // This model only reports a press. What follows from it is decided here.
        setModel(new DefaultButtonModel());
        Controls.plain(this).setName("cell");
        setToolTipText(name);
        setOpaque(false);
        setBorderPainted(false);
        setRolloverEnabled(true);
        addActionListener(event -> advance());
        showMark();
    }

    /** A cell that each press takes from no to yes, to if need be, and back to no. */
    public static Cell threeWay(String name, String caption, SlotMark mark, Consumer<SlotMark> changed) {
        return new Cell(name, caption, true, mark, changed);
    }

    void markLike(Cell other) {
        setMark(other.mark);
    }

    private void advance() {
        setMark(mark.next(threeWay));
    }

    private void setMark(SlotMark next) {
        if (next != mark) {
            mark = next;
            showMark();
            changed.accept(next);
        }
    }

    private void showMark() {
        setSelected(mark != SlotMark.NO);
        getAccessibleContext().setAccessibleName(threeWay ? name + ": " + mark.label() : name);
        repaint();
    }

    /** Hatches the cell, and says why. */
    public void shade(String reason) {
        shaded = true;
        getAccessibleContext().setAccessibleDescription(reason);
        setToolTipText(getToolTipText() + " · " + reason);
    }

    @Override
    protected void processMouseEvent(MouseEvent event) {
        // A button changes on release, but painting starts with the press.
        if (event.getID() != MouseEvent.MOUSE_PRESSED) {
            super.processMouseEvent(event);
        } else if (isEnabled() && SwingUtilities.isLeftMouseButton(event)) {
            requestFocusInWindow();
            advance();
        }
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D g = Theme.smooth(graphics);
        int arc = UIScale.scale(8);
        boolean reluctant = mark == SlotMark.IF_NEED_BE;
        String plain = getModel().isRollover() ? "selected" : "cell";
        g.setColor(Theme.colour(reluctant ? "ifNeedBe" : isSelected() ? "accent" : plain));
        if (isEnabled()) {
            g.fillRoundRect(2, 2, getWidth() - 4, getHeight() - 4, arc, arc);
        } else {
            g.drawRoundRect(2, 2, getWidth() - 5, getHeight() - 5, arc, arc);
        }
        if (shaded) {
            hatch(g);
        }
        if (isFocusOwner()) {
            g.setColor(UIManager.getColor("Label.foreground"));
            g.setStroke(new BasicStroke(2));
            g.drawRoundRect(1, 1, getWidth() - 3, getHeight() - 3, arc, arc);
        }
        g.setColor(reluctant ? Color.BLACK : isSelected() ? Color.WHITE : Theme.colour("muted"));
        g.setFont(getFont().deriveFont(getFont().getSize2D() - 1));
        FontMetrics metrics = g.getFontMetrics();
        boolean stacked = isSelected() && !caption.isEmpty();
        int shift = stacked ? metrics.getHeight() / 2 : 0;
        if (isSelected()) {
            Theme.tick(g, getWidth() / 2f, getHeight() / 2f - shift, UIScale.scale(5f));
            if (reluctant) {
                bracket(g, getWidth() / 2, getHeight() / 2 - shift);
            }
        } else if (caption.isEmpty() && isEnabled() && getHeight() > UIScale.scale(36)) {
            int ring = UIScale.scale(12);
            g.setStroke(new BasicStroke(1));
            g.drawOval((getWidth() - ring) / 2, (getHeight() - ring) / 2, ring, ring);
        }
        g.drawString(
                caption,
                (getWidth() - metrics.stringWidth(caption)) / 2,
                (getHeight() + metrics.getAscent() - metrics.getDescent()) / 2 + shift);
        g.dispose();
    }

    /** Brackets round the tick, so that "if need be" does not rest on its colour. */
    private static void bracket(Graphics2D g, int x, int y) {
        int radius = UIScale.scale(11);
        g.setStroke(new BasicStroke(UIScale.scale(1.4f)));
        g.drawArc(x - radius, y - radius, 2 * radius, 2 * radius, 140, 80);
        g.drawArc(x - radius, y - radius, 2 * radius, 2 * radius, -40, 80);
    }

    private void hatch(Graphics2D graphics) {
        Graphics2D g = (Graphics2D) graphics.create();
        g.clipRect(3, 3, getWidth() - 6, getHeight() - 6);
        g.setColor(new Color(128, 128, 128, 90));
        for (int x = -getHeight(); x < getWidth(); x += UIScale.scale(7)) {
            g.drawLine(x, getHeight(), x + getHeight(), 0);
        }
        g.dispose();
    }
}
