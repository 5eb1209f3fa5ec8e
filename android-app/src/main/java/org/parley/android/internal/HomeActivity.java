package org.parley.android.internal;

import org.parley.android.internal.page.PageHostActivity;
import org.parley.android.internal.platform.Route;

/** What the launcher opens. Any app may start it, so it takes nothing from its intent. */
public final class HomeActivity extends PageHostActivity {
    public HomeActivity() {
        super(Pages::of);
    }

    @Override
    protected Route route() {
        return Route.HOME;
    }

    @Override
    protected String argument() {
        return "";
    }
}
