package org.parley.android.internal;

/** What the launcher opens. Any app may start it, so it takes nothing from its intent. */
public final class HomeActivity extends Screen {
    @Override
    Route route() {
        return Route.HOME;
    }

    @Override
    String argument() {
        return "";
    }
}
