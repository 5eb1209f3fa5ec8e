package org.parley.android.internal.page;

import static org.parley.app.spi.Words.tr;

import android.graphics.Typeface;
import android.graphics.drawable.GradientDrawable;
import android.graphics.drawable.StateListDrawable;
import android.os.Bundle;
import android.text.Editable;
import android.text.InputType;
import android.text.TextWatcher;
import android.view.View;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.util.function.Consumer;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.Views;

/** A labelled text field. What is typed lives in the page's state; a passphrase only in memory. */
public final class TextField {
    /** What is typed, which decides the keyboard. */
    public enum Kind {
        LINE(InputType.TYPE_TEXT_FLAG_CAP_SENTENCES),
        NAME(InputType.TYPE_TEXT_VARIATION_PERSON_NAME | InputType.TYPE_TEXT_FLAG_CAP_WORDS),
        TEXT(InputType.TYPE_TEXT_FLAG_CAP_SENTENCES | InputType.TYPE_TEXT_FLAG_MULTI_LINE),
        EMAIL(InputType.TYPE_TEXT_VARIATION_EMAIL_ADDRESS),
        LINK(InputType.TYPE_TEXT_FLAG_NO_SUGGESTIONS | InputType.TYPE_TEXT_FLAG_MULTI_LINE),
        CODE(InputType.TYPE_TEXT_VARIATION_VISIBLE_PASSWORD),
        SECRET(InputType.TYPE_TEXT_VARIATION_PASSWORD);

        private final int flags;

        Kind(int flags) {
            this.flags = flags;
        }
    }

    private final PageContext stage;
    private final String key;
    private final Kind kind;
    private final Bundle store;
    private boolean explained;
    private Runnable changed = () -> {};

    /** {@code key} names its label among the words, its text in the state, and its complaints. */
    public TextField(PageContext stage, String key, Kind kind) {
        this.stage = stage;
        this.key = key;
        this.kind = kind;
        store = kind == Kind.SECRET ? new Bundle() : stage.state();
    }

    /** An outlined box that reports every change of its text. */
    public static EditText box(Views ui, Kind kind, String text, Consumer<String> typed) {
        EditText box = ui.styled(new EditText(ui.context()), TextStyle.BODY);
        box.setInputType(InputType.TYPE_CLASS_TEXT | kind.flags);
        box.setTypeface(Typeface.DEFAULT);
        if ((kind.flags & InputType.TYPE_TEXT_FLAG_MULTI_LINE) != 0) {
            box.setMaxLines(kind == Kind.LINK ? 2 : 5);
        }

        box.setHintTextColor(ui.context().getColor(R.color.muted));
        box.setSaveEnabled(false);
        box.setText(text);
        box.setMinHeight(ui.px(52));
        StateListDrawable outline = new StateListDrawable();
        outline.addState(new int[] {android.R.attr.state_focused}, outline(ui, R.color.accent, 2));
        outline.addState(new int[0], outline(ui, R.color.line, 1));
        box.setBackground(outline);
        box.addTextChangedListener(new TextWatcher() {
            @Override
            public void beforeTextChanged(CharSequence old, int start, int count, int after) {}

            @Override
            public void onTextChanged(CharSequence now, int start, int before, int count) {}

            @Override
            public void afterTextChanged(Editable now) {
                typed.accept(now.toString());
            }
        });
        return ui.padded(box, 14, 10);
    }

    /** With the hint that the words hold for it. */
    public TextField explained() {
        explained = true;
        return this;
    }

    /** For a page that depends on what is typed. */
    public TextField onChange(Runnable listener) {
        changed = listener;
        return this;
    }

    /** With that text, unless the user has been at it before. */
    public TextField startingWith(String text) {
        if (!store.containsKey(key)) {
            set(text);
        }
        return this;
    }

    public String text() {
        return store.getString(key, "");
    }

    public void set(String text) {
        store.putString(key, text);
    }

    /** Complains if it is not. */
    public boolean isFilled() {
        boolean filled = !text().trim().isEmpty();
        if (!filled) {
            refuse(tr("error.empty"));
        }
        return filled;
    }

    public void refuse(String message) {
        stage.complain(key, message);
    }

    public void refuse(RuntimeException failure) {
        stage.complain(key, failure);
    }

    public void render(PageLayout frame) {
        Views ui = frame.ui;
        LinearLayout whole = frame.body.put(key, () -> {
            EditText box = box(ui, kind, text(), this::typed);
            box.setId(View.generateViewId());
            TextView label = ui.text(TextStyle.MUTED, tr(key));
            label.setLabelFor(box.getId());
            return ui.padded(
                    ui.column(
                            4,
                            label,
                            box,
                            ui.text(TextStyle.ERROR, ""),
                            ui.text(TextStyle.SMALL, explained ? tr(key + ".hint") : "")),
                    0,
                    2);
        });
        TextView complaint = (TextView) whole.getChildAt(2);
        show((TextView) whole.getChildAt(1), text());
        show(complaint, stage.complaint(key));
        complaint.setVisibility(stage.complaint(key).isEmpty() ? View.GONE : View.VISIBLE);
    }

    /** Leaves the cursor alone if the text is there already. */
    public static void show(TextView view, String text) {
        if (!text.contentEquals(view.getText())) {
            view.setText(text);
        }
    }

    private void typed(String text) {
        boolean differs = !text.equals(text());
        set(text);
        if (differs && !stage.complaint(key).isEmpty()) {
            stage.forgive();
        } else if (differs) {
            changed.run();
        }
    }

    private static GradientDrawable outline(Views ui, int colour, int width) {
        GradientDrawable shape = ui.shape(R.color.surface, 12);
        shape.setStroke(ui.px(width), ui.context().getColor(colour));
        return shape;
    }
}
