package org.parley.android.internal.kit;

import static android.view.ViewGroup.LayoutParams.MATCH_PARENT;
import static org.parley.app.spi.Words.tr;

import android.graphics.Rect;
import android.text.TextUtils;
import android.view.View;
import android.view.inputmethod.InputMethodManager;
import android.widget.LinearLayout;
import android.widget.ProgressBar;
import android.widget.ScrollView;
import android.widget.TextView;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.parley.android.internal.R;

/** A screen's layout: a bar, a body that scrolls, and a foot that holds the next step within a thumb's reach. */
public final class PageLayout {
    private static final int MAX_WIDTH = 640;

    public final Views ui;
    public final ViewColumn body;
    public final ViewColumn foot;

    private final Runnable up;
    private final ViewColumn top;
    private final ViewColumn bottom;
    private final ScrollView scroller;
    private final ProgressBar progress;
    private final LinearLayout root;
    private String title = "";
    private boolean followsEnd;

    public PageLayout(Views ui, Runnable up) {
        this.ui = ui;
        this.up = up;
        top = new ViewColumn(ui, 0);
        body = new ViewColumn(ui, 10);
        foot = new ViewColumn(ui, 4);
        bottom = new ViewColumn(ui, 0);
        int width = ui.context().getResources().getConfiguration().screenWidthDp;
        int margin = Math.max(12, (width - MAX_WIDTH) / 2);
        scroller = new ScrollView(ui.context());
        // With an id, it keeps its position when the phone is turned.
        scroller.setId(android.R.id.list);
        scroller.addView(ui.padded(body.view(), margin, 8));
        scroller.setLayoutParams(new LinearLayout.LayoutParams(MATCH_PARENT, 0, 1));
        scroller.setScrollIndicators(View.SCROLL_INDICATOR_TOP | View.SCROLL_INDICATOR_BOTTOM);
        scroller.addOnLayoutChangeListener((view, left, above, right, below, oldLeft, oldAbove, oldRight, oldBelow) -> {
            if (followsEnd && below != oldBelow) {
                toEnd();
            }
        });
        progress = new ProgressBar(ui.context(), null, android.R.attr.progressBarStyleHorizontal);
        progress.setIndeterminate(true);
        progress.setLayoutParams(new LinearLayout.LayoutParams(MATCH_PARENT, ui.px(6)));
        root = ui.column(0, top.view(), progress, scroller, ui.padded(foot.view(), margin, 8), bottom.view());
        // From Android 15 on, a window reaches under the system's bars, the camera and the keyboard.
        root.setFitsSystemWindows(true);
        // Or else the first field takes the focus, and the keyboard covers what the page has to say.
        root.setFocusableInTouchMode(true);
        root.setDefaultFocusHighlightEnabled(false);
        root.setImportantForAccessibility(View.IMPORTANT_FOR_ACCESSIBILITY_NO);
    }

    public View view() {
        return root;
    }

    public String title() {
        return title;
    }

    public void render(boolean busy, String complaint, Consumer<PageLayout> page) {
        busy(busy);
        if (!complaint.isEmpty()) {
            foot.put("complaint", List.of(complaint), () -> ui.padded(ui.text(TextStyle.ERROR, complaint), 4, 6));
        }
        page.accept(this);
        List.of(top, body, foot, bottom).forEach(ViewColumn::finish);
    }

    public void busy(boolean busy) {
        progress.setVisibility(busy ? View.VISIBLE : View.INVISIBLE);
    }

    /** Starts the body of a page that has none before it, and so no bar. */
    public void heading(String text) {
        title = text;
        body.put("heading", List.of(text), () -> ui.padded(ui.text(TextStyle.DISPLAY, text), 0, 6));
    }

    public void bar(String text) {
        bar(text, "", Optional::empty);
    }

    /** A bar with one action at its end. */
    public void bar(String text, int icon, String label, Runnable action) {
        bar(text, label, () -> Optional.of(ui.icon(icon, label, action)));
    }

    /** What stays below the foot. */
    public void navigation(List<?> key, Supplier<View> maker) {
        bottom.put("navigation", key, maker);
    }

    public void toTop() {
        root.requestFocus();
        ui.context().getSystemService(InputMethodManager.class).hideSoftInputFromWindow(root.getWindowToken(), 0);
        scroller.scrollTo(0, 0);
    }

    /** Scrolls to the end, now and whenever the keyboard comes or goes. */
    public void toEnd() {
        followsEnd = true;
        scroller.post(() -> scroller.scrollTo(0, body.view().getHeight()));
    }

    /** Brings the body's part of that name into view, and into focus if it takes any. */
    public void reveal(String name) {
        body.find(name).ifPresent(part -> {
            part.requestFocus();
            scroller.post(() -> part.requestRectangleOnScreen(new Rect(0, 0, part.getWidth(), part.getHeight()), true));
        });
    }

    private void bar(String text, String action, Supplier<Optional<View>> maker) {
        title = text;
        top.put("bar", List.of(text, action), () -> {
            TextView name = ui.text(TextStyle.TITLE, text);
            name.setVisibility(View.VISIBLE);
            name.setMaxLines(2);
            name.setEllipsize(TextUtils.TruncateAt.END);
            LinearLayout bar = ui.line(4, 1, ui.icon(R.drawable.back, tr("back"), up), name);
            maker.get().ifPresent(bar::addView);
            return ui.padded(bar, 4, 4);
        });
    }
}
