package org.parley.android.internal.page;

import static org.parley.app.spi.Words.tr;

import android.app.AlertDialog;
import android.app.Dialog;
import android.content.ActivityNotFoundException;
import android.content.Context;
import android.content.Intent;
import android.os.Bundle;
import android.widget.Toast;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.platform.AppProcess;
import org.parley.android.internal.platform.Route;
import org.parley.app.spi.AppAccounts;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.UiJob;
import org.parley.app.spi.Words;
import org.parley.client.meeting.Meeting;

/** A page's surroundings: its state, its work under way, and whichever activity shows it now. It outlives a rotation. */
public final class PageContext {
    /** The name of a complaint that is about no single field. */
    public static final String WHOLE_PAGE = "";

    private static final String ACCOUNT = "page.account";

    private final AppProcess app;
    private final Function<PageContext, Page> pages;
    private final String argument;
    private final Bundle state;
    private final Map<String, String> complaints = new HashMap<>();
    private @Nullable PageHostActivity screen;
    private @Nullable Page page;
    private Optional<AppModel> pageAccount = Optional.empty();
    private AppProcess.Phase phase = AppProcess.Phase.OPENING;
    private boolean busy;

    PageContext(AppProcess app, Function<PageContext, Page> pages, String argument, Bundle state) {
        this.app = app;
        this.pages = pages;
        this.argument = argument;
        this.state = state;
    }

    public AppProcess app() {
        return app;
    }

    /** The account that this page belongs to: the one that its intent named, or else that was shown when it opened. */
    public AppModel model() {
        return account().orElseThrow(IllegalStateException::new);
    }

    /** Drops all pages for the lists of that account, with these pages on top. */
    public void switchTo(AppModel account, Intent... pages) {
        app.accounts().show(account);
        restart(pages);
    }

    public String argument() {
        return argument;
    }

    /** What the system keeps for this page if it ends the process. */
    public Bundle state() {
        return state;
    }

    /** The meeting that the argument names. */
    public Optional<Meeting> meeting() {
        return model().meetings().stream()
                .filter(each -> each.id().equals(argument))
                .findFirst();
    }

    /** Renders the page again. */
    public void refresh() {
        onScreen(PageHostActivity::render);
    }

    /** Renders the page from its top, since it has moved on to another step. */
    public void turn() {
        complaints.clear();
        refresh();
        onScreen(shown -> shown.frame().ifPresent(PageLayout::toTop));
    }

    /** Shows the message at the {@link TextField} of that name, until the user's next try. */
    public void complain(String name, String message) {
        if (screen == null || screen.isFinishing()) {
            toast(message);
            return;
        }
        complaints.put(name, message);
        refresh();
        onScreen(shown -> shown.frame().ifPresent(frame -> frame.reveal(name)));
    }

    public void complain(String name, RuntimeException failure) {
        complain(name, Words.explain(failure));
    }

    public String complaint(String name) {
        return complaints.getOrDefault(name, "");
    }

    public void forgive() {
        complaints.clear();
        refresh();
    }

    public boolean isVisible() {
        return screen != null && screen.isStarted();
    }

    public boolean isBusy() {
        return busy;
    }

    public void run(UiJob<?> job) {
        run(job, done -> {});
    }

    public <T> void run(UiJob<T> job, Consumer<T> done) {
        run(job, done, failure -> complain(WHOLE_PAGE, failure));
    }

    /** Shows that the job is under way. A second tap meanwhile does nothing. */
    public <T> void run(UiJob<T> job, Consumer<T> done, Consumer<RuntimeException> failed) {
        if (isBusy()) {
            return;
        }
        busy = true;
        forgive();
        job.start(
                result -> {
                    busy = false;
                    done.accept(result);
                    refresh();
                },
                failure -> {
                    busy = false;
                    failed.accept(failure);
                    refresh();
                });
    }

    public void open(Route target, String about) {
        launch(target.intent(app, about));
    }

    /** Opens a page in place of this one. */
    public void replace(Route target, String about) {
        open(target, about);
        onScreen(PageHostActivity::finish);
    }

    /** Leaves this page. One that a link or a notification has opened leads to the lists. */
    public void close() {
        onScreen(shown -> {
            if (shown.isTaskRoot()) {
                open(Route.HOME, "");
            }
            shown.finish();
        });
    }

    /** Drops all pages for the lists, with these pages on top. */
    public void restart(Intent... pages) {
        Intent home =
                Route.HOME.intent(app, "").addFlags(Intent.FLAG_ACTIVITY_NEW_TASK | Intent.FLAG_ACTIVITY_CLEAR_TASK);
        onScreen(shown -> {
            shown.startActivities(
                    Stream.concat(Stream.of(home), Stream.of(pages)).toArray(Intent[]::new));
            shown.finish();
        });
    }

    /** Starts an activity, which may be another app's. A file picker's choice goes to {@link Page#picked}. */
    public void launch(Intent intent) {
        boolean picks = intent.hasCategory(Intent.CATEGORY_OPENABLE);
        try {
            onScreen(shown -> shown.startActivityForResult(intent, picks ? 1 : -1));
        } catch (ActivityNotFoundException e) {
            complain(WHOLE_PAGE, tr("phone.no.app"));
        }
    }

    /** The answer goes to {@link Page#permitted}. */
    public void askFor(String permission) {
        onScreen(shown -> shown.requestPermissions(new String[] {permission}, 1));
    }

    public void toast(String message) {
        Toast.makeText(app, message, Toast.LENGTH_LONG).show();
    }

    public void show(Function<Context, Dialog> dialog) {
        onScreen(shown -> shown.show(dialog.apply(shown)));
    }

    /** Asks the question that the words hold for {@code key}, about {@code subject}. */
    public void confirm(String key, String subject, Runnable confirmed) {
        confirm(key, subject, tr(key), confirmed);
    }

    public void confirm(String key, String subject, String yes, Runnable confirmed) {
        ask(tr(key + ".title", subject), tr(key + ".text"), yes, confirmed);
    }

    public void ask(String title, String text, String yes, Runnable confirmed) {
        show(context -> new AlertDialog.Builder(context)
                .setTitle(title)
                .setMessage(text)
                .setNegativeButton(tr("back"), null)
                .setPositiveButton(yes, (dialog, which) -> confirmed.run())
                .create());
    }

    /** Offers a list, opened at the {@code current} option if there is one. */
    public <T> void choose(
            String title, List<T> options, @Nullable T current, Function<T, String> label, Consumer<T> chosen) {
        show(context -> new AlertDialog.Builder(context)
                .setTitle(title)
                .setNegativeButton(tr("cancel"), null)
                .setSingleChoiceItems(
                        options.stream().map(label).toArray(String[]::new),
                        current == null ? -1 : options.indexOf(current),
                        (dialog, index) -> {
                            dialog.dismiss();
                            chosen.accept(options.get(index));
                            refresh();
                        })
                .create());
    }

    void attach(@Nullable PageHostActivity next) {
        screen = next;
    }

    void belongTo(String account) {
        state.putString(ACCOUNT, account);
    }

    /** This page is in front, so the pages that it opens are for its account. Work under way may be adding another. */
    void showAccount() {
        if (!busy) {
            account().ifPresent(own -> app.accounts().show(own));
        }
    }

    private Optional<AppModel> account() {
        if (app.phase() != AppProcess.Phase.READY) {
            return Optional.empty();
        }
        AppAccounts accounts = app.accounts();
        Optional<AppModel> own = Optional.ofNullable(state.getString(ACCOUNT)).flatMap(accounts::named);
        if (own.isPresent()) {
            return own;
        }
        accounts.shown().flatMap(accounts::nameOf).ifPresent(this::belongTo);
        return accounts.shown();
    }

    Page page() {
        if (page == null || phase != app.phase() || !pageAccount.equals(account())) {
            phase = app.phase();
            pageAccount = account();
            page = pages.apply(this);
        }
        return page;
    }

    /** Work may end after the user has left, and must then not bring the page back. */
    private void onScreen(Consumer<PageHostActivity> action) {
        if (screen != null && !screen.isFinishing()) {
            action.accept(screen);
        }
    }
}
