package org.parley.android.internal.page;

import static org.parley.app.spi.Words.tr;

import android.net.Uri;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;

/** What a screen shows. A page outlives a rotation, so it holds no view and no activity: its {@link PageContext} lends them. */
public interface Page {
    /** For a page whose meeting, friend or chat is not among those fetched. */
    static void gone(PageLayout frame) {
        frame.bar("");
        frame.body.text(TextStyle.BODY, tr("phone.gone"));
    }

    /** Puts in all that is to be seen now. It is called after every change, and must be quick. */
    void render(PageLayout frame);

    /** Goes one step back within the page, and tells whether there was one. */
    default boolean back() {
        return false;
    }

    /** The user has picked a file. */
    default void picked(Uri document) {}

    /** The user has been asked for a permission. */
    default void permitted(String permission, boolean granted) {}
}
