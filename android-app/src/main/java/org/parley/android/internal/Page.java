package org.parley.android.internal;

import android.net.Uri;
import org.parley.android.internal.kit.Frame;

/** What a screen shows. A page outlives a rotation, so it holds no view and no activity: its {@link Stage} lends them. */
public interface Page {
    /** Puts in all that is to be seen now. It is called after every change, and must be quick. */
    void render(Frame frame);

    /** Goes one step back within the page, and tells whether there was one. */
    default boolean back() {
        return false;
    }

    /** The user has picked a file. */
    default void picked(Uri document) {}

    /** The user has been asked for a permission. */
    default void permitted(String permission, boolean granted) {}
}
