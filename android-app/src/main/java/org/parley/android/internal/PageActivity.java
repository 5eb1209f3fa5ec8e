package org.parley.android.internal;

import java.util.Optional;
import org.parley.android.internal.page.PageHostActivity;
import org.parley.android.internal.platform.Route;

/** Shows any page. Only this app can start it. */
public final class PageActivity extends PageHostActivity {
    public PageActivity() {
        super(Pages::of);
    }

    @Override
    protected Route route() {
        return Route.valueOf(getIntent().getStringExtra(Route.ROUTE));
    }

    @Override
    protected String argument() {
        return getIntent().getStringExtra(Route.ARGUMENT);
    }

    @Override
    protected Optional<String> account() {
        return Optional.ofNullable(getIntent().getStringExtra(Route.ACCOUNT));
    }
}
