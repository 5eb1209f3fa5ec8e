package org.parley.android.internal.kit;

import static org.parley.app.spi.Words.tr;

import android.view.View;
import android.widget.CheckBox;
import android.widget.LinearLayout;
import android.widget.RadioButton;
import android.widget.TextView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A column that a page fills anew at every change. A part whose name and key are as before keeps its view, so that news
 * disturbs neither typing nor TalkBack.
 */
public final class ViewColumn {
    private record Tag(String name, List<Object> key) {}

    private final Views ui;
    private final LinearLayout column;
    private int next;

    ViewColumn(Views ui, int gap) {
        this.ui = ui;
        column = ui.column(gap);
    }

    /** The view for that name, made only if {@code key}, which is all that it depends on, has changed. */
    @SuppressWarnings("unchecked") // A name always stands for the same kind of view.
    public <V extends View> V put(String name, List<?> key, Supplier<V> maker) {
        Tag tag = new Tag(name, new ArrayList<>(key));
        int old = indexOf(name, next);
        if (old >= 0) {
            column.removeViews(next, old - next);
            if (tag.equals(column.getChildAt(next).getTag())) {
                return (V) column.getChildAt(next++);
            }
            column.removeViewAt(next);
        }
        V view = maker.get();
        view.setTag(tag);
        column.addView(view, next++);
        return view;
    }

    public <V extends View> V put(String name, Supplier<V> maker) {
        return put(name, List.of(), maker);
    }

    public void text(TextStyle look, String text) {
        if (!text.isEmpty()) {
            put(look + text, () -> look == TextStyle.SECTION ? spaced(ui.text(look, text)) : ui.text(look, text));
        }
    }

    /** A card of plain text, unless that is empty. */
    public void note(int colour, String text) {
        if (!text.isEmpty()) {
            put("note" + text, () -> ui.card(colour, ui.text(TextStyle.BODY, text)));
        }
    }

    public void primary(String label, Runnable action) {
        press(put("primary", () -> ui.primary(label, action)), label, action);
    }

    public void tonal(String label, Runnable action) {
        press(put("tonal" + label, () -> ui.tonal(label, action)), label, action);
    }

    public void quiet(String label, Runnable action) {
        press(put("quiet" + label, () -> ui.quiet(label, action)), label, action);
    }

    public void setting(String name, String value, Runnable action) {
        put("setting" + name, List.of(value), () -> ui.setting(name, value, action))
                .setOnClickListener(view -> action.run());
    }

    /** A box whose label and hint the words hold for {@code key}. */
    public void check(String key, boolean on, Consumer<Boolean> tapped) {
        put(key, () -> ui.tile(new CheckBox(ui.context()), tr(key), tr(key + ".hint"), tapped))
                .setChecked(on);
    }

    /** One of several options, whose label and hint the words hold for {@code key}. */
    public void option(String key, boolean on, Runnable tapped) {
        put(key, () -> ui.tile(new RadioButton(ui.context()), tr(key), tr(key + ".hint"), unused -> tapped.run()))
                .setChecked(on);
    }

    LinearLayout view() {
        return column;
    }

    Optional<View> find(String name) {
        return Optional.ofNullable(column.getChildAt(indexOf(name, 0)));
    }

    /** Drops what was not put since the last call. */
    void finish() {
        column.removeViews(next, column.getChildCount() - next);
        column.setVisibility(next == 0 ? View.GONE : View.VISIBLE);
        next = 0;
    }

    private TextView spaced(TextView heading) {
        heading.setPadding(0, ui.px(10), 0, 0);
        return heading;
    }

    /** A button that stays must not act on what the page held when it was made. */
    private static void press(TextView button, String label, Runnable action) {
        if (!label.contentEquals(button.getText())) {
            button.setText(label);
        }
        button.setOnClickListener(view -> action.run());
    }

    private int indexOf(String name, int from) {
        return IntStream.range(from, column.getChildCount())
                .filter(index -> column.getChildAt(index).getTag() instanceof Tag tag
                        && tag.name().equals(name))
                .findFirst()
                .orElse(-1);
    }
}
