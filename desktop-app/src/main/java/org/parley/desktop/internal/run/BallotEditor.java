package org.parley.desktop.internal.run;

import static org.parley.app.spi.Words.tr;

import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import javax.swing.KeyStroke;
import org.parley.api.Input;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Row;
import org.parley.desktop.internal.kit.RowList;

/** A vote's candidates, to put in order with the pointer or the keyboard. */
final class BallotEditor implements InputEditor {
    private final List<String> order;
    private final RowList list = new RowList("ballot", 44);
    private int dragged = -1;

    BallotEditor(List<String> candidates) {
        order = new ArrayList<>(candidates);
        Controls.bind(list, JComponent.WHEN_FOCUSED, KeyStroke.getKeyStroke("alt UP"), () -> moveChosen(-1));
        Controls.bind(list, JComponent.WHEN_FOCUSED, KeyStroke.getKeyStroke("alt DOWN"), () -> moveChosen(1));
        MouseAdapter dragging = new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                dragged = list.locationToIndex(event.getPoint());
            }

            @Override
            public void mouseDragged(MouseEvent event) {
                dragged = move(dragged, list.locationToIndex(event.getPoint()));
            }
        };
        list.addMouseListener(dragging);
        list.addMouseMotionListener(dragging);
        show(0);
    }

    @Override
    public JComponent view() {
        return Controls.column(
                6,
                Controls.label(tr("ballot"), "strong"),
                Controls.text(tr("ballot.hint"), "small"),
                list,
                new Flow(
                        Controls.button("rank.up", () -> moveChosen(-1)),
                        Controls.button("rank.down", () -> moveChosen(1))));
    }

    @Override
    public Optional<Input> input() {
        return Optional.of(Input.of(order));
    }

    private void moveChosen(int direction) {
        move(list.getSelectedIndex(), list.getSelectedIndex() + direction);
    }

    /** Tells where the candidate stands afterwards. */
    private int move(int from, int to) {
        if (from < 0 || to < 0 || to >= order.size()) {
            return from;
        }
        order.add(to, order.remove(from));
        show(to);
        return to;
    }

    private void show(int chosen) {
        list.setRows(
                IntStream.range(0, order.size())
                        .mapToObj(place -> new Row(
                                order.get(place),
                                order.get(place),
                                tr("ballot.points", order.size() - place),
                                "muted",
                                tr("rank.place", place + 1)))
                        .toList(),
                order.get(chosen));
        list.ensureIndexIsVisible(chosen);
    }
}
