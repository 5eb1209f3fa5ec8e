package org.parley.desktop.internal.kit;

import java.util.List;
import java.util.function.Function;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JComboBox;

/** A drop-down list of values. */
public final class Choice<T> extends JComboBox<String> {
    private final List<T> values;

    public Choice(List<T> values, Function<T, String> caption) {
        this.values = List.copyOf(values);
        setRenderer(Controls.plain(new DefaultListCellRenderer()));
        // The model finds its selection by equality, so captions must differ.
        values.stream().map(caption).forEach(this::addItem);
        setMaximumRowCount(12);
    }

    public T value() {
        return values.get(getSelectedIndex());
    }

    public Choice<T> choose(T value) {
        setSelectedIndex(Math.max(0, values.indexOf(value)));
        return this;
    }
}
