package org.parley.android.internal.kit;

import static android.view.ViewGroup.LayoutParams.MATCH_PARENT;
import static android.view.ViewGroup.LayoutParams.WRAP_CONTENT;

import android.content.Context;
import android.content.res.ColorStateList;
import android.graphics.Typeface;
import android.graphics.drawable.Drawable;
import android.graphics.drawable.GradientDrawable;
import android.graphics.drawable.InsetDrawable;
import android.graphics.drawable.RippleDrawable;
import android.graphics.drawable.StateListDrawable;
import android.text.SpannableStringBuilder;
import android.text.TextUtils;
import android.text.style.TextAppearanceSpan;
import android.util.TypedValue;
import android.view.Gravity;
import android.view.View;
import android.widget.Button;
import android.widget.CheckBox;
import android.widget.CompoundButton;
import android.widget.ImageButton;
import android.widget.ImageView;
import android.widget.LinearLayout;
import android.widget.Space;
import android.widget.TextView;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.parley.android.internal.R;

/** Makes views. Sizes are in dp, and whatever can be tapped is at least {@link #TARGET} wide and high. */
public final class Views {
    public static final int TARGET = 48;

    private static final int ROUND = 24;
    private static final int CORNER = 16;
    private static final Typeface MEDIUM = Typeface.create("sans-serif-medium", Typeface.NORMAL);

    private final Context context;

    public Views(Context context) {
        this.context = context;
    }

    public Context context() {
        return context;
    }

    public int px(int dp) {
        return Math.round(dp * context.getResources().getDisplayMetrics().density);
    }

    public boolean hasLargeFont() {
        return context.getResources().getConfiguration().fontScale > 1.25f;
    }

    /** It takes no room if the text is empty. */
    public TextView text(TextStyle look, String text) {
        TextView view = styled(new TextView(context), look);
        view.setText(text);
        view.setTextAlignment(View.TEXT_ALIGNMENT_VIEW_START);
        view.setVisibility(text.isEmpty() ? View.GONE : View.VISIBLE);
        if (look == TextStyle.DISPLAY || look == TextStyle.TITLE || look == TextStyle.SECTION) {
            TalkBackHints.heading(view);
        }
        if (look == TextStyle.ERROR) {
            view.setAccessibilityLiveRegion(View.ACCESSIBILITY_LIVE_REGION_POLITE);
        }
        return view;
    }

    public <V extends TextView> V styled(V view, TextStyle look) {
        view.setTextSize(look.size);
        view.setTypeface(look.strong ? MEDIUM : Typeface.DEFAULT);
        view.setTextColor(context.getColor(look.colour));
        view.setLineSpacing(0, 1.1f);
        return view;
    }

    /** The next step. */
    public Button primary(String label, Runnable action) {
        return button(label, R.color.accent, R.color.on_accent, action);
    }

    public Button tonal(String label, Runnable action) {
        return button(label, R.color.tonal, R.color.text, action);
    }

    public Button quiet(String label, Runnable action) {
        return button(label, android.R.color.transparent, R.color.accent, action);
    }

    public ImageButton icon(int drawable, String label, Runnable action) {
        ImageButton button = new ImageButton(context);
        button.setImageDrawable(drawable(drawable, R.color.accent));
        button.setContentDescription(label);
        button.setTooltipText(label);
        button.setBackground(rippling(shape(android.R.color.transparent, ROUND), ROUND));
        button.setLayoutParams(new LinearLayout.LayoutParams(px(TARGET), px(TARGET)));
        button.setOnClickListener(view -> action.run());
        return button;
    }

    public Drawable drawable(int drawable, int colour) {
        Drawable tinted = context.getDrawable(drawable).mutate();
        tinted.setTint(context.getColor(colour));
        return tinted;
    }

    /** A picture that says nothing of its own, on a disc. */
    public ImageView emblem(int drawable) {
        ImageView image = padded(new ImageView(context), 16, 16);
        image.setImageDrawable(drawable(drawable, R.color.accent));
        image.setBackground(shape(R.color.tonal, 36));
        image.setImportantForAccessibility(View.IMPORTANT_FOR_ACCESSIBILITY_NO);
        image.setLayoutParams(new LinearLayout.LayoutParams(px(72), px(72)));
        return image;
    }

    /** A name's first letter on a disc. */
    public TextView avatar(String name) {
        TextView disc = styled(new TextView(context), TextStyle.HEADING);
        disc.setText(
                name.isEmpty()
                        ? ""
                        : name.substring(0, name.offsetByCodePoints(0, 1)).toUpperCase(Locale.getDefault()));
        disc.setTextSize(TypedValue.COMPLEX_UNIT_DIP, 17);
        disc.setGravity(Gravity.CENTER);
        disc.setBackground(shape(R.color.tonal, ROUND));
        disc.setImportantForAccessibility(View.IMPORTANT_FOR_ACCESSIBILITY_NO);
        disc.setLayoutParams(new LinearLayout.LayoutParams(px(40), px(40)));
        return disc;
    }

    /** A box or a radio button on a tile that lights up, with a smaller {@code hint} below its label. */
    public <B extends CompoundButton> B tile(B box, String label, String hint, Consumer<Boolean> tapped) {
        SpannableStringBuilder text = new SpannableStringBuilder(label);
        if (!hint.isEmpty()) {
            text.append("\n")
                    .append(
                            hint,
                            new TextAppearanceSpan(
                                    null,
                                    0,
                                    Math.round(TypedValue.applyDimension(
                                            TypedValue.COMPLEX_UNIT_SP,
                                            TextStyle.MUTED.size,
                                            context.getResources().getDisplayMetrics())),
                                    context.getColorStateList(R.color.muted),
                                    null),
                            0);
        }
        styled(box, TextStyle.BODY).setText(text);
        // As a compound drawable, the mark keeps its distance from the tile's edge.
        Drawable mark = box.getButtonDrawable();
        box.setButtonDrawable(null);
        box.setCompoundDrawablesRelativeWithIntrinsicBounds(mark, null, null, null);
        box.setCompoundDrawablePadding(px(8));
        box.setBackground(lighting(R.color.tonal, R.color.card, 12));
        box.setMinHeight(px(52));
        box.setOnClickListener(view -> tapped.accept(box.isChecked()));
        return padded(box, 10, 8);
    }

    /** A small box that fills with colour instead of showing a mark. */
    public CheckBox chip(String label, String description, Runnable tapped) {
        CheckBox chip = styled(new CheckBox(context), TextStyle.MUTED);
        chip.setText(label);
        chip.setContentDescription(description);
        chip.setButtonDrawable(null);
        chip.setGravity(Gravity.CENTER);
        chip.setTextAlignment(View.TEXT_ALIGNMENT_CENTER);
        chip.setTextColor(new ColorStateList(
                new int[][] {{android.R.attr.state_checked}, {}},
                new int[] {context.getColor(R.color.on_accent), context.getColor(R.color.text)}));
        // The gap between chips is inside them, so that seven fit across a narrow phone at full size.
        chip.setBackground(new InsetDrawable(lighting(R.color.accent, R.color.card, 12), px(2)));
        chip.setMinHeight(px(TARGET));
        chip.setOnClickListener(view -> tapped.run());
        return padded(chip, 0, 0);
    }

    /** Has a {@link #chip} fill with a colour on which the usual text can be read. */
    public CheckBox lightingSoftly(CheckBox chip, int colour) {
        chip.setTextColor(context.getColor(R.color.text));
        chip.setBackground(new InsetDrawable(lighting(colour, R.color.card, 12), px(2)));
        return padded(chip, 0, 0);
    }

    public LinearLayout column(int gap, View... children) {
        return stack(new LinearLayout(context), LinearLayout.VERTICAL, gap, children);
    }

    /** Side by side. The child at {@code stretched} takes the room that the others leave. */
    public LinearLayout line(int gap, int stretched, View... children) {
        children[stretched].setLayoutParams(new LinearLayout.LayoutParams(0, WRAP_CONTENT, 1));
        LinearLayout line = stack(new LinearLayout(context), LinearLayout.HORIZONTAL, gap, children);
        line.setGravity(Gravity.CENTER_VERTICAL);
        return line;
    }

    /** Rows of equally wide cells. */
    public LinearLayout grid(int columns, int gap, List<? extends View> cells) {
        LinearLayout grid = column(gap);
        for (int first = 0; first < cells.size(); first += columns) {
            LinearLayout row = stack(new LinearLayout(context), LinearLayout.HORIZONTAL, gap);
            for (int index = first; index < first + columns; index++) {
                row.addView(
                        index < cells.size() ? cells.get(index) : new Space(context),
                        new LinearLayout.LayoutParams(0, MATCH_PARENT, 1));
            }
            grid.addView(row);
        }
        return grid;
    }

    public LinearLayout card(int colour, View... children) {
        LinearLayout card = padded(column(10, children), 16, 16);
        card.setBackground(shape(colour, CORNER));
        return card;
    }

    /** A title over a line in that look. */
    public LinearLayout caption(String title, TextStyle look, String line) {
        TextView head = text(TextStyle.HEADING, title);
        head.setMaxLines(3);
        head.setEllipsize(TextUtils.TruncateAt.END);
        return column(2, head, text(look, line));
    }

    /** An entry of a list, which TalkBack reads as one button. */
    public LinearLayout entry(View content, Runnable action) {
        ImageView arrow = new ImageView(context);
        arrow.setImageDrawable(drawable(R.drawable.later, R.color.line));
        arrow.setImportantForAccessibility(View.IMPORTANT_FOR_ACCESSIBILITY_NO);
        LinearLayout entry = padded(line(8, 0, content, arrow), 16, 12);
        entry.setBackground(rippling(shape(R.color.card, CORNER), CORNER));
        entry.setMinimumHeight(px(56));
        entry.setOnClickListener(view -> action.run());
        return entry;
    }

    /** An entry that shows a setting's value. */
    public LinearLayout setting(String name, String value, Runnable action) {
        return entry(caption(name, TextStyle.MUTED, value), action);
    }

    /** What an empty list says. */
    public LinearLayout nothing(int drawable, String title, String hint) {
        TextView[] words = {text(TextStyle.TITLE, title), text(TextStyle.MUTED, hint)};
        Stream.of(words).forEach(view -> view.setTextAlignment(View.TEXT_ALIGNMENT_CENTER));
        LinearLayout column = padded(column(12, emblem(drawable), words[0], words[1]), 16, 32);
        column.setGravity(Gravity.CENTER_HORIZONTAL);
        return column;
    }

    public <V extends View> V padded(V view, int sides, int ends) {
        view.setPaddingRelative(px(sides), px(ends), px(sides), px(ends));
        return view;
    }

    public GradientDrawable shape(int colour, int radius) {
        GradientDrawable shape = new GradientDrawable();
        shape.setColor(context.getColor(colour));
        shape.setCornerRadius(px(radius));
        return shape;
    }

    public Drawable rippling(Drawable content, int radius) {
        return new RippleDrawable(context.getColorStateList(R.color.ripple), content, shape(R.color.text, radius));
    }

    <L extends LinearLayout> L stack(L layout, int orientation, int gap, View... children) {
        GradientDrawable space = shape(android.R.color.transparent, 0);
        space.setSize(px(gap), px(gap));
        layout.setOrientation(orientation);
        layout.setBaselineAligned(false);
        layout.setDividerDrawable(space);
        layout.setShowDividers(LinearLayout.SHOW_DIVIDER_MIDDLE);
        Stream.of(children).forEach(layout::addView);
        return layout;
    }

    private Drawable lighting(int on, int off, int radius) {
        StateListDrawable states = new StateListDrawable();
        states.addState(new int[] {android.R.attr.state_checked}, shape(on, radius));
        states.addState(new int[0], shape(off, radius));
        return rippling(states, radius);
    }

    private Button button(String label, int fill, int ink, Runnable action) {
        Button button = styled(new Button(context, null, android.R.attr.borderlessButtonStyle), TextStyle.HEADING);
        button.setText(label);
        button.setTextSize(15);
        button.setAllCaps(false);
        button.setTextColor(context.getColor(ink));
        button.setBackground(rippling(shape(fill, ROUND), ROUND));
        button.setMinHeight(px(TARGET));
        button.setMinWidth(px(TARGET));
        button.setMinimumWidth(px(TARGET));
        button.setOnClickListener(view -> action.run());
        return padded(button, 16, 8);
    }
}
