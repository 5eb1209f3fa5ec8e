package org.parley.desktop.internal.kit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JComboBox;

/** A drop-down list of values. */
public final class Choice<T> extends JComboBox<String> {
    private final List<T> values;
    private final Function<T, String> caption;

    public Choice(List<T> values, Function<T, String> caption) {
        this.values = new ArrayList<>(values);
        this.caption = caption;
        setRenderer(Controls.plain(new DefaultListCellRenderer()));
        // The model finds its selection by equality, so captions must differ.
        values.stream().map(caption).forEach(this::addItem);
        setMaximumRowCount(12);
    }

    public T value() {
        return values.get(getSelectedIndex());
    }

    /** Offers that value too, at its place in that order. */
    public Choice<T> including(T value, Comparator<T> order) {
        int place = -Collections.binarySearch(values, value, order) - 1;
        if (place >= 0) {
            values.add(place, value);
            insertItemAt(caption.apply(value), place);
        }
        return this;
    }

    public Choice<T> choose(T value) {
        setSelectedIndex(Math.max(0, values.indexOf(value)));
        return this;
    }
}
