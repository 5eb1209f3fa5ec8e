package org.parley.android.internal.platform;

import android.app.Application;
import android.content.Context;
import android.content.ContextWrapper;
import android.os.Handler;
import android.os.Looper;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.parley.app.spi.AppAccounts;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.UiJob;
import org.parley.app.spi.Words;

/** The process: it opens the accounts once, and keeps them online while a screen is visible. Use it on the main thread. */
public final class AppProcess extends ContextWrapper {
    /** How far the process is. */
    public enum Phase {
        OPENING,
        FAILED,
        UNREGISTERED,
        READY
    }

    private final Executor main = new Handler(Looper.getMainLooper())::post;
    private final ExecutorService worker = Executors.newCachedThreadPool();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final List<Runnable> waiting = new ArrayList<>();
    private final PhoneStorage storage = new PhoneStorage(this);
    private Phase phase = Phase.OPENING;
    private Optional<AppAccounts> accounts = Optional.empty();
    private Optional<PendingRegistration> applicant = Optional.empty();
    private Optional<RuntimeException> failure = Optional.empty();
    private int visible;

    /** The application object, which holds the one instance. */
    public interface Owner {
        AppProcess parley();
    }

    private record Found(AppAccounts accounts, Optional<PendingRegistration> applicant) {}

    public AppProcess(Application application) {
        super(application);
    }

    public static AppProcess of(Context context) {
        return ((Owner) context.getApplicationContext()).parley();
    }

    /** Opens the vault; again, if that has failed. */
    public void open() {
        phase = Phase.OPENING;
        job(() -> {
                    // The first look-up reads the sentences from the APK, which is too slow for the main thread.
                    Words.tr("opening");
                    Optional<PendingRegistration> pending = storage.applicant();
                    return new Found(AppAccounts.open(storage.folders(), worker, main), pending);
                })
                .start(
                        found -> {
                            applicant = found.applicant();
                            accounts = Optional.of(found.accounts());
                            found.accounts().forEach(this::adopt);
                            settle();
                        },
                        cause -> {
                            failure = Optional.of(cause);
                            enter(Phase.FAILED);
                        });
        changed();
    }

    public Phase phase() {
        return phase;
    }

    /** The accounts, once the vaults have been looked at. */
    public AppAccounts accounts() {
        return accounts.orElseThrow(IllegalStateException::new);
    }

    public List<AppModel> models() {
        return accounts.map(AppAccounts::all).orElse(List.of());
    }

    /** The account that is shown. Present once the phase is {@link Phase#READY}. */
    public Optional<AppModel> model() {
        return accounts.flatMap(AppAccounts::shown);
    }

    /** Why the vault did not open. */
    public Optional<RuntimeException> failure() {
        return failure;
    }

    /** Whoever has been mailed a code and has yet to enter it. */
    public Optional<PendingRegistration> applicant() {
        return applicant;
    }

    /** Keeps the applicant, or forgets them, also for the next process. */
    public UiJob<Boolean> remember(Optional<PendingRegistration> who) {
        return (done, failed) -> job(() -> {
                    storage.keep(who);
                    return true;
                })
                .start(
                        kept -> {
                            applicant = who;
                            done.accept(kept);
                            changed();
                        },
                        failed);
    }

    /** Runs a job that adds an account. When this reports, the applicant is forgotten and the pages can show the account. */
    public <T> UiJob<T> signIn(UiJob<T> adding) {
        return (done, failed) -> adding.start(
                result -> {
                    Runnable finish = () -> {
                        applicant = Optional.empty();
                        settle();
                        done.accept(result);
                    };
                    // A file that stays only brings back a question that the user can leave.
                    job(() -> {
                                storage.keep(Optional.empty());
                                return true;
                            })
                            .start(kept -> finish.run(), stays -> finish.run());
                },
                failed);
    }

    /** Ends the account if it still stands, and erases its vault. After the last one, the app is as at its first start. */
    public UiJob<Boolean> deleteAccount(AppModel account) {
        return (done, failed) -> {
            Optional<String> name = accounts().nameOf(account);
            accounts()
                    .delete(account)
                    .start(
                            deleted -> {
                                name.ifPresent(gone -> Notifier.clear(this, gone));
                                if (models().isEmpty()) {
                                    TurnScheduler.cancel(this);
                                }
                                done.accept(deleted);
                                settle();
                            },
                            failed);
        };
    }

    /** Slow work that needs no client. */
    public <T> UiJob<T> job(Callable<T> work) {
        return UiJob.on(worker, main, work);
    }

    public Executor worker() {
        return worker;
    }

    public void whenOpened(Runnable task) {
        if (phase == Phase.FAILED) {
            open();
        }
        if (phase == Phase.OPENING) {
            waiting.add(task);
        } else {
            task.run();
        }
    }

    /** A screen has become visible, and hears of every change until it is {@link #hidden}. */
    public void shown(Runnable listener) {
        listeners.add(listener);
        visible++;
        models().forEach(AppModel::connect);
    }

    /** With {@code returning}, the screen is only being turned or restyled. */
    public void hidden(Runnable listener, boolean returning) {
        listeners.remove(listener);
        visible--;
        models().forEach(open -> {
            open.unsent().save();
            if (visible == 0 && !returning) {
                open.disconnect();
                TurnScheduler.soon(this);
            }
        });
    }

    private void adopt(AppModel opened) {
        Notifier notifier =
                new Notifier(this, opened, accounts().nameOf(opened).orElseThrow(IllegalStateException::new));
        opened.onChange(() -> {
            notifier.update(visible == 0);
            changed();
        });
        TurnScheduler.regularly(this);
        if (visible > 0) {
            opened.connect();
        }
    }

    private void settle() {
        failure = accounts().failures().stream().findFirst();
        if (model().isPresent()) {
            enter(Phase.READY);
        } else {
            enter(failure.isPresent() ? Phase.FAILED : Phase.UNREGISTERED);
        }
    }

    private void enter(Phase next) {
        phase = next;
        changed();
        List<Runnable> due = List.copyOf(waiting);
        waiting.clear();
        due.forEach(Runnable::run);
    }

    private void changed() {
        listeners.forEach(Runnable::run);
    }
}
