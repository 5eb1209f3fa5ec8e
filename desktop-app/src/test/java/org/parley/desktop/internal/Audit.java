package org.parley.desktop.internal;

import java.awt.Component;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.text.JTextComponent;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Paragraph;

/** What must hold on every screen. */
final class Audit {
    private Audit() {}

    /** Everything that is showing, with each list's rows as its renderer draws them. */
    static <T> List<T> map(Component root, Function<Component, Stream<T>> each) {
        List<T> found = new ArrayList<>();
        Controls.tree(root).filter(Component::isShowing).toList().forEach(component -> {
            each.apply(component).forEach(found::add);
            if (component instanceof JList<?> list) {
                rows(list, row -> Controls.tree(row).flatMap(each).forEach(found::add));
            } else if (component instanceof Choice<?> choice) {
                Component shown = choice.getRenderer()
                        .getListCellRendererComponent(
                                new JList<>(), (String) choice.getSelectedItem(), -1, false, false);
                each.apply(shown).forEach(found::add);
            }
        });
        return found;
    }

    static String text(Component root) {
        return String.join(
                "\n",
                map(root, component -> Stream.ofNullable(textOf(component)).filter(text -> !text.isEmpty())));
    }

    static List<String> faults(Component root) {
        return map(root, component -> {
            List<String> faults = new ArrayList<>();
            if (component instanceof JComponent swing
                    && (swing.getClientProperty(BasicHTML.propertyKey) != null
                            || BasicHTML.isHTMLString(swing.getToolTipText()))) {
                faults.add("rendered as HTML: " + textOf(component));
            }
            if (isControl(component)
                    && Objects.toString(component.getAccessibleContext().getAccessibleName(), "")
                            .isBlank()) {
                faults.add("no accessible name: " + component);
            }
            if (component instanceof JButton
                    && isControl(component)
                    && component.getWidth() < component.getPreferredSize().width) {
                faults.add("clipped: " + textOf(component));
            }
            if ((component instanceof Flow || component instanceof Paragraph)
                    && component.isShowing()
                    && component.getHeight() != component.getPreferredSize().height) {
                faults.add("not as high as its lines: " + component);
            }
            return faults.stream();
        });
    }

    private static boolean isControl(Component component) {
        return component.isFocusable()
                && (component instanceof AbstractButton
                        || component instanceof JTextComponent
                        || component instanceof JList
                        || component instanceof JComboBox);
    }

    private static String textOf(Component component) {
        if (component instanceof JLabel label) {
            return label.getText();
        } else if (component instanceof AbstractButton button) {
            return button.getText();
        }
        return component instanceof JTextComponent text ? text.getText() : null;
    }

    private static <T> void rows(JList<T> list, Consumer<Component> each) {
        for (int i = 0; i < list.getModel().getSize(); i++) {
            each.accept(list.getCellRenderer()
                    .getListCellRendererComponent(list, list.getModel().getElementAt(i), i, false, false));
        }
    }
}
