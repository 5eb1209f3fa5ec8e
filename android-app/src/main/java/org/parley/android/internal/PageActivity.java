package org.parley.android.internal;

/** Shows any page. Only this app can start it. */
public final class PageActivity extends Screen {
    @Override
    Route route() {
        return Route.valueOf(getIntent().getStringExtra(Route.ROUTE));
    }

    @Override
    String argument() {
        return getIntent().getStringExtra(Route.ARGUMENT);
    }
}
