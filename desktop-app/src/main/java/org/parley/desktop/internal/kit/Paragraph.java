package org.parley.desktop.internal.kit;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Dimension;
import javax.swing.BorderFactory;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import javax.swing.text.DefaultCaret;

/** Text that wraps, and takes no room while it is empty. */
public class Paragraph extends JTextArea {
    Paragraph(String text) {
        setEditable(false);
        setFocusable(false);
        setOpaque(false);
        setLineWrap(true);
        setWrapStyleWord(true);
        setBorder(BorderFactory.createEmptyBorder());
        say(text);
    }

    public final void say(String text) {
        setText(text);
        setVisible(!text.isEmpty());
        getAccessibleContext().setAccessibleName(text);
    }

    @Override
    public void updateUI() {
        super.updateUI();
        // Otherwise each new text would scroll the page to itself.
        ((DefaultCaret) getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
    }

    @Override
    public void setBounds(int x, int y, int width, int height) {
        boolean rewrap = width != getWidth();
        super.setBounds(x, y, width, height);
        if (rewrap && getPreferredSize().height != height) {
            SwingUtilities.invokeLater(this::revalidate);
        }
    }

    @Override
    public Dimension getPreferredSize() {
        int height = getWidth() == 0 ? getRowHeight() : super.getPreferredSize().height;
        return new Dimension(UIScale.scale(100), height);
    }

    @Override
    public Dimension getMinimumSize() {
        return new Dimension(0, getPreferredSize().height);
    }
}
