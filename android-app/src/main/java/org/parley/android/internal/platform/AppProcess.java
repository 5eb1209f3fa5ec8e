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
import java.util.function.Function;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.UiJob;
import org.parley.app.spi.Words;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.wire.Refusal;

/** The process: it opens the vault once, and keeps the client online while a screen is visible. Use it on the main thread. */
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
    private Optional<AppModel> model = Optional.empty();
    private Optional<PendingRegistration> applicant = Optional.empty();
    private Optional<RuntimeException> failure = Optional.empty();
    private int visible;

    /** The application object, which holds the one instance. */
    public interface Owner {
        AppProcess parley();
    }

    private record Found(Optional<AppModel> model, Optional<PendingRegistration> applicant) {}

    public AppProcess(Application application) {
        super(application);
    }

    public static AppProcess of(Context context) {
        return ((Owner) context.getApplicationContext()).parley();
    }

    /** Whether the failure says that the account has ended, so that no further try can help. */
    public static boolean isRevocation(RuntimeException failure) {
        return failure instanceof Refusal refusal && refusal.code() == Refusal.Code.REVOKED;
    }

    /** Opens the vault; again, if that has failed. */
    public void open() {
        phase = Phase.OPENING;
        job(() -> {
                    // The first look-up reads the sentences from the APK, which is too slow for the main thread.
                    Words.tr("opening");
                    return new Found(
                            Client.open(storage.settings()).map(client -> new AppModel(client, main)),
                            storage.applicant());
                })
                .start(
                        found -> {
                            applicant = found.applicant();
                            if (found.model().isPresent()) {
                                adopt(found.model().get());
                            } else {
                                enter(Phase.UNREGISTERED);
                            }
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

    /** Present once the phase is {@link Phase#READY}. */
    public Optional<AppModel> model() {
        return model;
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

    /** Gets a client by registering, restoring or opening. If there is one, it is the app's when this reports. */
    public UiJob<Boolean> signIn(Function<ClientSettings, Optional<Client>> way) {
        return (done, failed) -> job(() -> way.apply(storage.settings()).map(client -> {
                    storage.keep(Optional.empty());
                    return new AppModel(client, main);
                }))
                .start(
                        found -> {
                            found.ifPresent(this::adopt);
                            done.accept(found.isPresent());
                        },
                        failed);
    }

    /** Ends the account if it still stands, erases the vault and goes back to the first start. */
    public UiJob<Boolean> deleteAccount() {
        return (done, failed) -> model.orElseThrow(IllegalStateException::new)
                .deleteAccount()
                .start(
                        deleted -> {
                            signOut();
                            done.accept(deleted);
                        },
                        failed);
    }

    private void signOut() {
        model.ifPresent(gone -> {
            gone.disconnect();
            worker.execute(gone::close);
        });
        model = Optional.empty();
        TurnScheduler.cancel(this);
        Notifier.clear(this);
        enter(Phase.UNREGISTERED);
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
        model.ifPresent(AppModel::connect);
    }

    /** With {@code returning}, the screen is only being turned or restyled. */
    public void hidden(Runnable listener, boolean returning) {
        listeners.remove(listener);
        visible--;
        model.ifPresent(open -> {
            open.unsent().save();
            if (visible == 0 && !returning) {
                open.disconnect();
                TurnScheduler.soon(this);
            }
        });
    }

    private void adopt(AppModel opened) {
        model = Optional.of(opened);
        applicant = Optional.empty();
        Notifier notifier = new Notifier(this, opened);
        opened.onChange(() -> {
            notifier.update(visible == 0);
            changed();
        });
        TurnScheduler.regularly(this);
        if (visible > 0) {
            opened.connect();
        }
        enter(Phase.READY);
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
