package org.parley.android.internal.kit;

import org.parley.android.internal.R;

/** The kinds of text. */
public enum TextStyle {
    DISPLAY(28, true, R.color.text),
    TITLE(21, true, R.color.text),
    HEADING(16, true, R.color.text),
    SECTION(14, true, R.color.accent),
    BODY(16, false, R.color.text),
    MUTED(14, false, R.color.muted),
    SMALL(12, false, R.color.muted),
    DUE(14, true, R.color.accent),
    GOOD(14, true, R.color.good),
    ERROR(14, false, R.color.error);

    final int size;
    final boolean strong;
    final int colour;

    TextStyle(int size, boolean strong, int colour) {
        this.size = size;
        this.strong = strong;
        this.colour = colour;
    }
}
