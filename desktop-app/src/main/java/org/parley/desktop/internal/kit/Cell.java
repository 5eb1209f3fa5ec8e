package org.parley.desktop.internal.kit;

import com.formdev.flatlaf.util.UIScale;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.MouseEvent;
import java.util.function.Consumer;
import javax.swing.JToggleButton;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;

/** One time or day in a {@link Grid}. To assistive tools it is a toggle button. */
public final class Cell extends JToggleButton {
    private final String caption;
    private boolean shaded;

    public Cell(String name, String caption, boolean selected, Consumer<Boolean> changed) {
        this.caption = caption;
        Controls.plain(this).setName("cell");
        getAccessibleContext().setAccessibleName(name);
        setToolTipText(name);
        setSelected(selected);
        setOpaque(false);
        setBorderPainted(false);
        setRolloverEnabled(true);
        addItemListener(event -> changed.accept(isSelected()));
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
            setSelected(!isSelected());
        }
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D g = Theme.smooth(graphics);
        int arc = UIScale.scale(8);
        Color fill = Theme.colour(isSelected() ? "accent" : getModel().isRollover() ? "selected" : "cell");
        g.setColor(fill);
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
        g.setColor(isSelected() ? Color.WHITE : Theme.colour("muted"));
        g.setFont(getFont().deriveFont(getFont().getSize2D() - 1));
        FontMetrics metrics = g.getFontMetrics();
        boolean stacked = isSelected() && !caption.isEmpty();
        int shift = stacked ? metrics.getHeight() / 2 : 0;
        if (isSelected()) {
            Theme.tick(g, getWidth() / 2f, getHeight() / 2f - shift, UIScale.scale(5f));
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
