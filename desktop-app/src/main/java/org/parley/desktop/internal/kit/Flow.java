package org.parley.desktop.internal.kit;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Component;
import java.awt.Dimension;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;

/** Controls side by side, on as many lines as they need. */
public final class Flow extends JPanel {
    public Flow(Component... children) {
        super(null);
        setOpaque(false);
        Stream.of(children).forEach(this::add);
    }

    @Override
    public void doLayout() {
        arrange(true);
    }

    @Override
    public void setBounds(int x, int y, int width, int height) {
        boolean rewrap = width != getWidth();
        super.setBounds(x, y, width, height);
        if (rewrap && arrange(false) != height) {
            SwingUtilities.invokeLater(this::revalidate);
        }
    }

    @Override
    public Dimension getPreferredSize() {
        return new Dimension(UIScale.scale(100), arrange(false));
    }

    @Override
    public Dimension getMinimumSize() {
        return getPreferredSize();
    }

    private int arrange(boolean move) {
        int gap = UIScale.scale(6);
        List<Component> shown =
                Stream.of(getComponents()).filter(Component::isVisible).toList();
        int line = shown.stream()
                .mapToInt(child -> child.getPreferredSize().height)
                .max()
                .orElse(0);
        int x = 0;
        int y = 0;
        for (Component child : shown) {
            Dimension size = child.getPreferredSize();
            if (x > 0 && getWidth() > 0 && x + size.width > getWidth()) {
                x = 0;
                y += line + gap;
            }
            if (move) {
                child.setBounds(x, y + (line - size.height) / 2, size.width, size.height);
            }
            x += size.width + gap;
        }
        return y + line;
    }
}
