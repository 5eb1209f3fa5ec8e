package org.parley.app.spi;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.parley.api.BadInputException;
import org.parley.client.Client;
import org.parley.client.account.Account;
import org.parley.client.account.Contact;
import org.parley.client.account.MailStatus;
import org.parley.client.account.Subscription;
import org.parley.client.chat.Chat;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Meeting;
import org.parley.wire.Refusal;

/** What the client knows, as snapshots for the UI thread, and the only way for screens to reach the client. */
public final class AppModel implements AutoCloseable {
    private static final int SAVE_SECONDS = 2;
    private static final String REVOKED = "revoked/1";

    private final Client client;
    private final Executor ui;
    private final String installation;
    /** One thread, so that what the user does happens in the order they did it. */
    private final ExecutorService actions = thread("parley-actions");
    /** Never waits for the network, so screens stay fresh while an action does. */
    private final ExecutorService reader = thread("parley-reader");

    private final ExecutorService lookout = thread("parley-friends");
    private final ScheduledExecutorService timer = thread("parley-timer");
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final List<Subscription> connection = new ArrayList<>();
    private final Feed<List<Meeting>> meetings;
    private final Feed<List<Friend>> friends;
    private final Feed<List<Chat>> chats;
    private final Feed<List<String>> unreadable;
    private final Feed<Standing> standing;
    private final RunFeed runs;
    private final UnsentEdits unsent;
    private volatile boolean needsBackup;
    private Optional<RuntimeException> trouble = Optional.empty();

    private Optional<MailStatus> mail = Optional.empty();

    private record Standing(Contact me, String server, boolean loading) {}

    /** Reads the first snapshots, so call it off the UI thread, which {@code ui} stands for. */
    public AppModel(Client client, Executor ui) {
        this.ui = ui;
        this.client = client;
        installation = client.account().installation();
        standing = new Feed<>(
                () -> new Standing(client.account().me(), client.account().server(), client.isLoading()));
        needsBackup = client.needsBackup();
        meetings = new Feed<>(client.meetings()::list);
        friends = new Feed<>(client.friends()::list);
        chats = new Feed<>(client.chats()::list);
        unreadable = new Feed<>(client::unreadable);
        runs = new RunFeed(client.runs(), ui, () -> listeners.forEach(Runnable::run));
        unsent = new UnsentEdits(
                client.drafts().load(),
                drafts -> actions.execute(() -> client.drafts().save(drafts)));
        client.meetings().watch(meeting -> {
            meetings.stale();
            chats.stale();
        });
        client.friends().watch(all -> {
            friends.stale();
            chats.stale();
        });
        client.chats().watch(chat -> chats.stale());
    }

    /** Starts to follow the news and to take the user's turns. */
    public void connect() {
        if (!connection.isEmpty()) {
            return;
        }
        Future<?> saving = timer.scheduleWithFixedDelay(
                () -> ui.execute(unsent::save), SAVE_SECONDS, SAVE_SECONDS, TimeUnit.SECONDS);
        Future<?> checking = timer.scheduleWithFixedDelay(this::lookAtFriends, 0, 1, TimeUnit.MINUTES);
        connection.add(() -> saving.cancel(false));
        connection.add(() -> checking.cancel(false));
        AtomicReference<Subscription> agent = new AtomicReference<>(() -> {});
        timer.execute(() -> agent.set(client.stayOnline(this::heard)));
        connection.add(() -> timer.execute(() -> requireNonNull(agent.get()).close()));
    }

    /** Saves what is unsent and stops what {@link #connect} has started. */
    public void disconnect() {
        connection.forEach(Subscription::close);
        connection.clear();
        unsent.save();
    }

    /** One {@linkplain Client#sync visit}, on {@code worker}. When it reports, the snapshots show what it has fetched. */
    public UiJob<Boolean> visit(Executor worker) {
        return (done, failed) -> UiJob.on(worker, ui, () -> {
                    try {
                        client.sync();
                        return true;
                    } finally {
                        reader.submit(this::reloadAll).get();
                    }
                })
                .start(done, failure -> {
                    if (isRevocation(failure)) {
                        report(Optional.of(failure));
                    }
                    failed.accept(failure);
                });
    }

    /** Reports once all that the user has done so far, and all that was saved, is through. */
    public UiJob<Boolean> settled() {
        return UiJob.on(actions, ui, () -> true);
    }

    public UnsentEdits unsent() {
        return unsent;
    }

    public Contact me() {
        return standing.value.me();
    }

    public String server() {
        return standing.value.server();
    }

    String installation() {
        return installation;
    }

    /** Whether the lists are still incomplete after a restore. */
    public boolean isLoading() {
        return standing.value.loading() && !isRevoked();
    }

    /** Whether the server's last word was that the account has ended. A restart does not forget it. */
    public boolean isRevoked() {
        return !unsent.recall(REVOKED).isEmpty();
    }

    /** Whether the failure says that the account has ended, so that no further try can help. */
    public static boolean isRevocation(RuntimeException failure) {
        return failure instanceof Refusal refusal && refusal.code() == Refusal.Code.REVOKED;
    }

    /** What the keyserver has said about mail, once {@link #lookAtAccount} has reached it. */
    public Optional<MailStatus> mail() {
        return mail;
    }

    /** Asks about mail, and for a name that another device has chosen. */
    public void lookAtAccount() {
        // While the server is away, which is reported already, the screens offer nothing about mail.
        UiJob.on(lookout, ui, () -> client.account().check()).start(this::noteMail, failure -> {});
    }

    /** Changes the name, the confirmation or the wish for mail. When it reports, {@link #me} and {@link #mail} show it. */
    public UiJob<Boolean> changeAccount(Consumer<Account> action) {
        return (done, failed) -> change(held -> {
                    action.accept(held.account());
                    return held.account().check();
                })
                .start(
                        status -> {
                            noteMail(status);
                            done.accept(true);
                        },
                        failed);
    }

    /** How many meetings, runs, friends and messages wait for the user. */
    public int pending() {
        return (int) meetings().stream().filter(AppModel::needsMe).count()
                + (int) friends().stream().filter(AppModel::needsMe).count()
                + runs.pending()
                + chats().stream().mapToInt(Chat::unread).sum();
    }

    public static boolean needsMe(Friend friend) {
        return friend.keyChanged() || friend.status() == Friend.Status.ASKS;
    }

    public List<Meeting> meetings() {
        return meetings.value;
    }

    public RunFeed runs() {
        return runs;
    }

    public List<Friend> friends() {
        return friends.value;
    }

    public List<Chat> chats() {
        return chats.value;
    }

    public List<String> unreadable() {
        return unreadable.value;
    }

    /** Whether to prompt the user for a backup. */
    public boolean needsBackup() {
        return needsBackup;
    }

    /** Runs {@code writing}, which puts a backup into its file, and ends the prompts if that succeeds. */
    public <T> UiJob<T> saveBackup(UiJob<T> writing) {
        return (done, failed) -> writing.start(
                written -> read(held -> {
                            held.noteBackupSaved();
                            needsBackup = false;
                            return reloadAll();
                        })
                        .start(noted -> done.accept(written), failed),
                failed);
    }

    /** Why the client is not in step with the server, if it is not. */
    public Optional<RuntimeException> trouble() {
        return trouble;
    }

    /** Whether the meeting waits for the user in person, and not just for their app. */
    public static boolean needsMe(Meeting meeting) {
        return meeting.task() != Meeting.Task.NONE && meeting.task() != Meeting.Task.CONNECT;
    }

    /** Asks now who is online and whose keys have changed, rather than within the minute. */
    public void lookAtFriends() {
        lookout.execute(this::checkFriends);
    }

    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** Something that changes things. When it reports, the snapshots show its effect. */
    public <T> UiJob<T> change(Function<Client, T> action) {
        return (done, failed) -> UiJob.on(actions, ui, () -> action.apply(client))
                .start(result -> read(unused -> reloadAll()).start(ok -> done.accept(result), failed), failed);
    }

    public UiJob<Boolean> perform(Consumer<Client> action) {
        return change(held -> {
            action.accept(held);
            return true;
        });
    }

    /** Something that needs no server. */
    public <T> UiJob<T> read(Function<Client, T> query) {
        return UiJob.on(reader, ui, () -> query.apply(client));
    }

    public UiJob<Boolean> deleteAccount() {
        return (done, failed) -> {
            // Nothing may be written into the vault once it has gone.
            unsent.stop();
            UiJob.on(actions, ui, () -> {
                        client.deleteAccount();
                        return true;
                    })
                    .start(done, failure -> {
                        unsent.resume();
                        failed.accept(failure);
                    });
        };
    }

    /** Lets what the user has just done finish, then closes the client. This blocks. */
    @Override
    public void close() {
        timer.shutdownNow();
        lookout.shutdownNow();
        reader.shutdown();
        actions.shutdown();
        try {
            actions.awaitTermination(15, TimeUnit.SECONDS);
            reader.awaitTermination(5, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        client.close();
    }

    private boolean reloadAll() {
        List.of(meetings, friends, chats, standing).forEach(Feed::reload);
        return true;
    }

    private void noteMail(MailStatus status) {
        mail = Optional.of(status);
        standing.stale();
        listeners.forEach(Runnable::run);
    }

    private void heard(Optional<RuntimeException> health) {
        // The end of loading comes last, so that it never shows empty lists.
        List.of(meetings, friends, chats, unreadable, standing).forEach(Feed::stale);
        ui.execute(() -> report(health));
    }

    private void report(Optional<RuntimeException> health) {
        if (trouble.isPresent() && !health.isPresent()) {
            lookAtFriends();
        }
        if (!health.isPresent()) {
            unsent.forget(REVOKED);
        } else if (isRevocation(health.get())) {
            unsent.follow(REVOKED, () -> List.of("true"));
        }
        trouble = health;
        listeners.forEach(Runnable::run);
    }

    private void checkFriends() {
        try {
            client.friends().check();
        } catch (Refusal | BadInputException | UncheckedIOException e) {
            // The connection's health is reported already, and the next check comes in a minute.
        }
        friends.stale();
    }

    /** Once closed it drops its tasks, since news may still be on its way then. */
    private static ScheduledExecutorService thread(String name) {
        return new ScheduledThreadPoolExecutor(
                1,
                task -> {
                    Thread thread = new Thread(task, name);
                    thread.setDaemon(true);
                    return thread;
                },
                new ThreadPoolExecutor.DiscardPolicy());
    }

    /** A snapshot that is read again once, however many changes were announced meanwhile. */
    private final class Feed<T> {
        private final Supplier<T> source;
        private final AtomicBoolean queued = new AtomicBoolean();
        private T value;

        Feed(Supplier<T> source) {
            this.source = source;
            value = source.get();
        }

        void stale() {
            if (queued.compareAndSet(false, true)) {
                reader.execute(() -> {
                    queued.set(false);
                    reload();
                });
            }
        }

        void reload() {
            try {
                T fresh = source.get();
                ui.execute(() -> {
                    value = fresh;
                    listeners.forEach(Runnable::run);
                });
            } catch (RuntimeException e) {
                ui.execute(() -> report(Optional.of(e)));
            }
        }
    }
}
