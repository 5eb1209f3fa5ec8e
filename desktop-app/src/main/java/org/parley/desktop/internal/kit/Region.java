package org.parley.desktop.internal.kit;

import static java.util.Objects.requireNonNull;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.KeyboardFocusManager;
import java.util.function.Supplier;
import javax.swing.JPanel;
import org.jspecify.annotations.Nullable;

/** A part of a screen that is rebuilt only when what it shows has changed, and keeps the keyboard's place then. */
public final class Region extends JPanel {
    private @Nullable Object shown;

    public Region() {
        super(new BorderLayout());
        setOpaque(false);
        setVisible(false);
    }

    /** Builds the content, unless it was last built for an equal {@code key}. */
    public void show(Object key, Supplier<? extends Component> content) {
        if (key.equals(shown)) {
            return;
        }
        shown = key;
        Component owner = KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
        boolean focused = owner != null && isAncestorOf(owner);
        removeAll();
        add(content.get());
        setVisible(true);
        revalidate();
        repaint();
        if (focused) {
            Controls.focus(this, requireNonNull(owner).getName());
        }
    }

    public void clear() {
        shown = null;
        setVisible(false);
        removeAll();
    }
}
