package org.parley.android.internal.page;

import static java.util.Objects.requireNonNull;

import android.app.Activity;
import android.app.Dialog;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.net.Uri;
import android.os.Bundle;
import android.text.format.DateFormat;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.Views;
import org.parley.android.internal.platform.AppProcess;
import org.parley.android.internal.platform.Route;
import org.parley.app.spi.Dates;

/** An activity that shows the page of its route. */
public abstract class PageHostActivity extends Activity {
    private static final String STATE = "page";

    private final BiFunction<Route, PageContext, Page> pages;
    private final Runnable listener = this::render;
    private @Nullable PageContext stage;
    private @Nullable PageLayout frame;
    private @Nullable Page shown;
    private @Nullable Dialog dialog;
    private boolean started;
    private boolean resumed;

    /** {@code pages} outlives this activity, so it must not hold it. */
    protected PageHostActivity(BiFunction<Route, PageContext, Page> pages) {
        this.pages = pages;
    }

    protected abstract Route route();

    protected abstract String argument();

    /** The name of the account that the page is for, if not the one that is shown. */
    protected Optional<String> account() {
        return Optional.empty();
    }

    @Override
    protected void onCreate(@Nullable Bundle saved) {
        super.onCreate(saved);
        Bundle state = saved == null ? null : saved.getBundle(STATE);
        stage = getLastNonConfigurationInstance() instanceof PageContext kept
                ? kept
                : new PageContext(
                        AppProcess.of(this), pagesOf(route(), pages), argument(), state == null ? new Bundle() : state);
        if (saved == null) {
            account().ifPresent(stage::belongTo);
        }
        stage.attach(this);
    }

    @Override
    protected void onStart() {
        super.onStart();
        started = true;
        Dates.writeTimesAs(DateFormat.is24HourFormat(this) ? "HH:mm" : "h:mm a");
        AppProcess.of(this).shown(listener);
    }

    @Override
    protected void onResume() {
        super.onResume();
        resumed = true;
        render();
    }

    @Override
    protected void onPause() {
        resumed = false;
        super.onPause();
    }

    @Override
    protected void onStop() {
        started = false;
        AppProcess.of(this).hidden(listener, isChangingConfigurations());
        super.onStop();
    }

    @Override
    protected void onSaveInstanceState(Bundle saved) {
        super.onSaveInstanceState(saved);
        saved.putBundle(STATE, new Bundle(stage().state()));
    }

    @Override
    public Object onRetainNonConfigurationInstance() {
        return stage();
    }

    @Override
    protected void onDestroy() {
        show(null);
        stage().attach(null);
        super.onDestroy();
    }

    @Override
    @SuppressWarnings("deprecation") // Its successor needs Android 13.
    public void onBackPressed() {
        if (stage().page().back()) {
            stage().turn();
        } else if (isTaskRoot() && route() != Route.HOME) {
            stage().close();
        } else {
            super.onBackPressed();
        }
    }

    @Override
    protected void onActivityResult(int request, int result, @Nullable Intent data) {
        Uri document = data == null ? null : data.getData();
        if (result == RESULT_OK && document != null) {
            toPage(page -> page.picked(document));
        }
    }

    @Override
    public void onRequestPermissionsResult(int request, String[] permissions, int[] results) {
        if (results.length > 0) {
            toPage(page -> page.permitted(permissions[0], results[0] == PackageManager.PERMISSION_GRANTED));
        }
    }

    void render() {
        if (isFinishing()) {
            return;
        }
        if (resumed) {
            stage().showAccount();
        }
        Page page = stage().page();
        if (frame == null || !page.equals(shown)) {
            frame = new PageLayout(new Views(this), this::onBackPressed);
            shown = page;
            setContentView(frame.view());
        }
        frame.render(stage().isBusy(), stage().complaint(PageContext.WHOLE_PAGE), page::render);
        setTitle(frame.title());
    }

    boolean isStarted() {
        return started;
    }

    Optional<PageLayout> frame() {
        return Optional.ofNullable(frame);
    }

    /** One dialog at a time, which goes with the activity. */
    void show(@Nullable Dialog next) {
        if (dialog != null) {
            dialog.dismiss();
        }
        dialog = next;
        if (next != null) {
            next.show();
        }
    }

    /** A result can arrive in a new process, before the vault is open. */
    private void toPage(Consumer<Page> delivery) {
        AppProcess.of(this).whenOpened(() -> {
            delivery.accept(stage().page());
            stage().refresh();
        });
    }

    private static Function<PageContext, Page> pagesOf(Route route, BiFunction<Route, PageContext, Page> pages) {
        return stage -> pages.apply(route, stage);
    }

    private PageContext stage() {
        return requireNonNull(stage);
    }
}
