package org.parley.desktop.internal.kit;

import static org.parley.app.spi.Words.tr;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.util.UIScale;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.Insets;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.datatransfer.StringSelection;
import java.awt.event.ActionEvent;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.AbstractAction;
import javax.swing.AbstractButton;
import javax.swing.BorderFactory;
import javax.swing.ButtonGroup;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JRadioButton;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.KeyStroke;
import javax.swing.ScrollPaneConstants;
import javax.swing.Scrollable;
import javax.swing.text.JTextComponent;
import net.miginfocom.swing.MigLayout;
import org.jspecify.annotations.Nullable;

/** Makes controls and lays them out. A control is named by the key of its caption. */
public final class Controls {
    private Controls() {}

    /** Swing would take a text that starts with an HTML tag for markup, and fetch its images. */
    public static <T extends JComponent> T plain(T component) {
        component.putClientProperty("html.disable", true);
        return component;
    }

    public static <T extends JComponent> T styled(T component, String style) {
        component.putClientProperty(FlatClientProperties.STYLE_CLASS, style.isEmpty() ? null : style);
        return component;
    }

    public static <T extends JComponent> T named(T component, String key) {
        component.setName(key);
        component.getAccessibleContext().setAccessibleName(tr(key));
        return component;
    }

    public static JLabel label(String text, String style) {
        JLabel label = styled(plain(new JLabel()), style);
        label.setText(text);
        return label;
    }

    public static Paragraph text(String text, String style) {
        return styled(new Paragraph(text), style);
    }

    public static Paragraph text(String text) {
        return text(text, "");
    }

    public static JLabel heading(String key) {
        return label(tr(key), "heading");
    }

    public static <T extends AbstractButton> T captioned(T button, String key, Runnable action) {
        plain(button).setText(tr(key));
        button.setName(key);
        button.addActionListener(event -> action.run());
        return button;
    }

    public static JButton button(String key, Runnable action) {
        JButton button = captioned(new JButton(), key, action);
        bind(button, JComponent.WHEN_FOCUSED, KeyStroke.getKeyStroke("ENTER"), () -> button.doClick(0));
        return button;
    }

    public static JButton primary(String key, Runnable action) {
        return styled(button(key, action), "primary");
    }

    public static JCheckBox check(String key, boolean selected) {
        JCheckBox box = captioned(new JCheckBox(), key, () -> {});
        box.setSelected(selected);
        box.setOpaque(false);
        return box;
    }

    public static JRadioButton radio(String key, ButtonGroup group, boolean selected, Runnable action) {
        JRadioButton radio = captioned(new JRadioButton(), key, action);
        group.add(radio);
        radio.setSelected(selected);
        radio.setOpaque(false);
        return radio;
    }

    /** An option with its explanation, {@code key.hint}, below it. */
    public static JPanel explained(AbstractButton option) {
        Paragraph hint = text(tr(option.getName() + ".hint"), "muted");
        option.getAccessibleContext().setAccessibleDescription(hint.getText());
        return column(0, option, padded(column(0, hint), 0, 25, 0, 0));
    }

    /** Several lines to type in. Tab leaves it, as it leaves any other control. */
    public static JTextArea area(int rows) {
        JTextArea area = new JTextArea(rows, 10);
        area.setLineWrap(true);
        area.setWrapStyleWord(true);
        area.setMargin(new Insets(6, 8, 6, 8));
        area.setFocusTraversalKeys(KeyboardFocusManager.FORWARD_TRAVERSAL_KEYS, null);
        area.setFocusTraversalKeys(KeyboardFocusManager.BACKWARD_TRAVERSAL_KEYS, null);
        return area;
    }

    public static JPanel panel(String layout, String columns, String rows) {
        JPanel panel = new JPanel(new MigLayout("insets 0, hidemode 3, novisualpadding, " + layout, columns, rows));
        panel.setOpaque(false);
        return panel;
    }

    public static JPanel column(int gap, Component... children) {
        JPanel column = panel("wrap 1, gapy " + gap, "[0::,grow,fill]", "");
        Stream.of(children).forEach(column::add);
        return column;
    }

    /** Side by side, each as wide as the others. */
    public static JPanel halves(Component... children) {
        JPanel row = panel("gapx 16", "[0:0,grow,fill]", "[top]");
        Stream.of(children).forEach(row::add);
        return row;
    }

    /** The first takes the room that the others leave. */
    public static JPanel spread(Component first, Component... others) {
        JPanel row = panel("gapx 8", "[0:0,grow,fill][]", "");
        row.add(first);
        Stream.of(others).forEach(other -> row.add(other, "wmin pref"));
        return row;
    }

    public static JPanel card(String style, Component... children) {
        return styled(padded(column(8, children), 16, 18, 16, 18), style);
    }

    public static <T extends JComponent> T padded(T component, int top, int left, int bottom, int right) {
        component.setBorder(BorderFactory.createEmptyBorder(
                UIScale.scale(top), UIScale.scale(left), UIScale.scale(bottom), UIScale.scale(right)));
        return component;
    }

    /** Keeps lines short enough to read in a wide window. */
    public static JPanel centred(Component content, int width) {
        JPanel panel = panel("alignx center", "[0:" + width + ":" + width + ",fill]", "");
        panel.add(content);
        return panel;
    }

    /** Scrolls up and down only. */
    public static JScrollPane scrolling(Component content) {
        return bare(new Sheaf(content));
    }

    public static JScrollPane bare(Component view) {
        JScrollPane pane = new JScrollPane(view);
        pane.setHorizontalScrollBarPolicy(ScrollPaneConstants.HORIZONTAL_SCROLLBAR_NEVER);
        pane.setBorder(BorderFactory.createEmptyBorder());
        return pane;
    }

    /** What to show where there is nothing yet. */
    public static JComponent hint(String key, Component... buttons) {
        return padded(
                centred(column(12, text(tr(key), "big"), text(tr(key + ".hint"), "muted"), new Flow(buttons)), 440),
                150,
                24,
                24,
                24);
    }

    public static void bind(JComponent component, int condition, KeyStroke key, Runnable action) {
        component.getInputMap(condition).put(key, key);
        component.getActionMap().put(key, new AbstractAction() {
            @Override
            public void actionPerformed(ActionEvent event) {
                action.run();
            }
        });
    }

    /** The component and all within it. */
    public static Stream<Component> tree(Component root) {
        return root instanceof Container parent
                ? Stream.concat(
                        Stream.of(root), Stream.of(parent.getComponents()).flatMap(Controls::tree))
                : Stream.of(root);
    }

    /** Puts the focus on the control with that name or, failing that, on the first. */
    public static void focus(Component root, @Nullable String name) {
        List<Component> controls = tree(root)
                .filter(each -> each.getName() != null && each.isShowing() && each.isEnabled() && each.isFocusable())
                .filter(each -> each instanceof AbstractButton
                        || each instanceof JTextComponent
                        || each instanceof JList
                        || each instanceof JComboBox)
                .toList();
        controls.stream()
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .or(() -> controls.stream().findFirst())
                .ifPresent(Component::requestFocusInWindow);
    }

    public static void copy(String text) {
        Toolkit.getDefaultToolkit().getSystemClipboard().setContents(new StringSelection(text), null);
    }

    private static final class Sheaf extends JPanel implements Scrollable {
        Sheaf(Component content) {
            super(new BorderLayout());
            add(content, BorderLayout.NORTH);
        }

        @Override
        public Dimension getPreferredScrollableViewportSize() {
            return getPreferredSize();
        }

        @Override
        public int getScrollableUnitIncrement(Rectangle visible, int orientation, int direction) {
            return UIScale.scale(20);
        }

        @Override
        public int getScrollableBlockIncrement(Rectangle visible, int orientation, int direction) {
            return visible.height * 9 / 10;
        }

        @Override
        public boolean getScrollableTracksViewportWidth() {
            return true;
        }

        @Override
        public boolean getScrollableTracksViewportHeight() {
            return false;
        }
    }
}
