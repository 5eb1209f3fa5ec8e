package org.parley.android.internal.kit;

import android.os.Build;
import android.view.View;
import org.parley.android.internal.platform.ChecksVersion;

/** What TalkBack is told beyond the views' own texts. */
final class TalkBackHints {
    private TalkBackHints() {}

    @ChecksVersion
    static void heading(View view) {
        if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.P) {
            view.setAccessibilityHeading(true);
        }
    }
}
