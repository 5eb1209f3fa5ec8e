package org.parley.app.spi;

import static org.parley.app.spi.Words.tr;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.parley.api.BadInputException;
import org.parley.client.AccountFolders;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.PastedLink;
import org.parley.client.account.spi.TypedValues;
import org.parley.client.meeting.Meeting;
import org.parley.client.run.RunStatus;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.PersonalLink;

/** The user's accounts, one for each server. All are open at once, and one is shown. Use it on the UI thread. */
public final class AppAccounts implements AutoCloseable {
    /** Marks, among its drafts, the account that was shown last. */
    private static final String SHOWN = "shown/1";

    /** A meeting that a link has led to, and the account that is in it. */
    public record Joined(AppModel account, Meeting meeting) {}

    /** A run that a link has led to, and the account that is invited. */
    public record Invited(AppModel account, RunStatus run) {}

    private record Registered(String name, AppModel account, Optional<RuntimeException> unjoined) {}

    private final Executor worker;
    private final Executor ui;
    private final Map<String, AppModel> byName = new ConcurrentSkipListMap<>();
    private final Map<String, RuntimeException> unopened = new ConcurrentSkipListMap<>();
    private final List<Consumer<AppModel>> arrivals = new CopyOnWriteArrayList<>();
    private volatile AccountFolders folders;
    private boolean lostGuard;

    private AppAccounts(AccountFolders folders, Executor worker, Executor ui) {
        this.folders = folders;
        this.worker = worker;
        this.ui = ui;
    }

    /**
     * Opens every account, so call it off the UI thread. One that does not open is among the {@link #failures}, and keeps no
     * other closed.
     *
     * @throws BadInputException if some are locked, and the passphrase opens none of those
     */
    public static AppAccounts open(AccountFolders folders, Executor worker, Executor ui) {
        AppAccounts accounts = new AppAccounts(folders, worker, ui);
        List<String> locked = new ArrayList<>();
        for (String name : folders.names()) {
            try {
                accounts.lostGuard |= folders.settings(name).hasLostGuard();
                if (folders.isLocked(name)) {
                    locked.add(name);
                }
                Client.open(folders.settings(name))
                        .ifPresent(client -> accounts.byName.put(name, accounts.modelOf(client)));
            } catch (RuntimeException e) {
                accounts.unopened.put(name, e);
            }
        }
        if (!locked.isEmpty()
                && locked.stream().allMatch(name -> accounts.unopened.get(name) instanceof BadInputException)) {
            accounts.close();
            throw new BadInputException(tr("unlock.wrong"));
        }
        return accounts;
    }

    public List<AppModel> all() {
        return new ArrayList<>(byName.values());
    }

    /** Why accounts did not open. */
    public List<RuntimeException> failures() {
        return new ArrayList<>(unopened.values());
    }

    /** A sentence for each of the {@link #failures}, to show beside the accounts that did open. */
    public String warning() {
        List<String> sentences = new ArrayList<>();
        failures().forEach(failure -> sentences.add(tr("servers.unopened", Words.explain(failure))));
        return String.join("\n", sentences);
    }

    /** Whether a restore makes the only vault anew, so that the user should be asked for its passphrase. */
    public boolean needsNewLock() {
        return lostGuard && byName.isEmpty();
    }

    /** The account to show. There is none before the user has registered. */
    public Optional<AppModel> shown() {
        Optional<AppModel> chosen = all().stream()
                .filter(account -> !account.unsent().recall(SHOWN).isEmpty())
                .findFirst();
        return chosen.isPresent() ? chosen : all().stream().findFirst();
    }

    /** Makes it the account that is {@link #shown}, also after a restart. */
    public void show(AppModel account) {
        if (!shown().equals(Optional.of(account))) {
            all().forEach(other -> other.unsent().forget(SHOWN));
            account.unsent().follow(SHOWN, () -> List.of("true"));
        }
    }

    /** A name for the account that outlasts the process, and says nothing about the user. */
    public Optional<String> nameOf(AppModel account) {
        return byName.keySet().stream()
                .filter(name -> account.equals(byName.get(name)))
                .findFirst();
    }

    public Optional<AppModel> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** What the user knows the account by: its server's host, and the port too where that alone would not tell. */
    public String label(AppModel account) {
        boolean shared = all().stream()
                .anyMatch(other -> !other.equals(account) && hostOf(other).equals(hostOf(account)));
        return shared ? account.server() : hostOf(account);
    }

    /** The name to suggest for the account's backup, so that one account's does not replace another's. */
    public String backupFileName(AppModel account) {
        return byName.size() == 1
                ? "parley-backup.txt"
                : "parley-backup-" + label(account).replaceAll("[^A-Za-z0-9.]+", "-") + ".txt";
    }

    /** Hears of each account that is open now, and of each that is added. */
    public void forEach(Consumer<AppModel> listener) {
        arrivals.add(listener);
        all().forEach(listener);
    }

    /** Joins with the account on the link's server. It reports nothing if there is none, so that the user must register. */
    public UiJob<Optional<Joined>> join(String link) {
        return (done, failed) -> UiJob.on(worker, ui, () -> {
                    refuseRunLink(link);
                    return link;
                })
                .start(
                        checked -> follow(link, client -> client.meetings().join(link), Joined::new)
                                .start(done, failed),
                        failed);
    }

    /** Like {@link #join}, for a run's link. The user can then read its terms. */
    public UiJob<Optional<Invited>> accept(String link) {
        return follow(link, client -> client.runs().accept(link), (account, run) -> {
            account.runs().include(run);
            return new Invited(account, run);
        });
    }

    /** Whether the text holds a run's link, whole. */
    public static boolean isRunLink(String text) {
        try {
            return PastedLink.in(text).kind() == PastedLink.Kind.RUN;
        } catch (BadInputException noLink) {
            return false;
        }
    }

    /** For an app without runs: says where to open such a link, before an account on this device takes the invitee's place. */
    public static void refuseRunLink(String text) {
        Texts.require(!isRunLink(text), "run.elsewhere");
    }

    private <T, R> UiJob<Optional<R>> follow(
            String link, Function<Client, T> entering, BiFunction<AppModel, T, R> report) {
        return (done, failed) -> UiJob.on(worker, ui, () -> on(installationOf(link)))
                .start(
                        found -> {
                            if (!found.isPresent()) {
                                done.accept(Optional.empty());
                                return;
                            }
                            AppModel account = found.get();
                            account.change(entering)
                                    .start(entered -> done.accept(Optional.of(report.apply(account, entered))), failed);
                        },
                        failed);
    }

    /** The address at which a link says that its server is. */
    public UiJob<String> serverOf(String link) {
        return UiJob.on(worker, ui, () -> TypedValues.link(link).keyserver().toString());
    }

    /**
     * {@linkplain Client#register Registers} on the link's server, and shows that account. If the account stands although the
     * link's meeting has turned the user away, it reports why.
     */
    public UiJob<Optional<RuntimeException>> register(String link, String name, String email, Optional<String> code) {
        return add(() -> {
            String folder = folderFor(installationOf(link), false);
            ClientSettings settings = folders.settings(folder);
            try {
                Client client = code.isPresent()
                        ? Client.register(settings, link, name, email, code.get())
                        : Client.register(settings, link, name, email);
                return new Registered(folder, modelOf(client), Optional.empty());
            } catch (RuntimeException e) {
                return new Registered(folder, modelOf(Client.open(settings).orElseThrow(() -> e)), Optional.of(e));
            }
        });
    }

    /** Restores a backup and shows that account. {@code lock} is for a user who {@link #needsNewLock}, and else empty. */
    public UiJob<Boolean> restore(Callable<byte[]> backup, String passphrase, String lock) {
        return (done, failed) -> add(() -> {
                    AccountFolders target = lock.isEmpty() ? folders : folders.withPassphrase(lock);
                    AtomicReference<String> folder = new AtomicReference<>(AccountFolders.FIRST);
                    Client client = target.restore(backup.call(), passphrase, installation -> {
                        folder.set(folderFor(installation, true));
                        return folder.get();
                    });
                    folders = target;
                    return new Registered(String.valueOf(folder.get()), modelOf(client), Optional.empty());
                })
                .start(unjoined -> done.accept(true), failed);
    }

    /** The same from a personal link. */
    public UiJob<Boolean> restore(String personalLink, String lock) {
        return (done, failed) -> add(() -> {
                    AccountFolders target = lock.isEmpty() ? folders : folders.withPassphrase(lock);
                    String folder = folderFor(
                            TypedValues.personalLink(personalLink).authority().hex(), true);
                    Client client = Client.restore(target.settings(folder), personalLink);
                    folders = target;
                    return new Registered(folder, modelOf(client), Optional.empty());
                })
                .start(unjoined -> done.accept(true), failed);
    }

    /** Whether a link that the system has handed over is for {@link #restore(String, String)}, and not to join by. */
    public static boolean isPersonalLink(String text) {
        return TypedValues.isPersonalLink(text);
    }

    /** What to tell the user before they use a personal link: whose it is, if the text has a whole one. */
    public static String aboutPersonalLink(String text) {
        try {
            PersonalLink link = TypedValues.personalLink(text);
            return tr("personal.whose", link.email(), link.keyserver().host());
        } catch (BadInputException e) {
            return tr("personal.use.text");
        }
    }

    /** Ends the account if it still stands, and erases it from this device. The other accounts stay. */
    public UiJob<Boolean> delete(AppModel account) {
        return (done, failed) -> account.deleteAccount()
                .start(
                        deleted -> {
                            byName.values().remove(account);
                            account.disconnect();
                            worker.execute(account::close);
                            done.accept(deleted);
                        },
                        failed);
    }

    /** Closes every account. This blocks. */
    @Override
    public void close() {
        all().forEach(AppModel::close);
    }

    private UiJob<Optional<RuntimeException>> add(Callable<Registered> way) {
        return (done, failed) -> UiJob.on(worker, ui, way)
                .start(
                        added -> {
                            Optional.ofNullable(byName.put(added.name(), added.account()))
                                    .ifPresent(twin -> worker.execute(twin::close));
                            unopened.remove(added.name());
                            lostGuard = false;
                            show(added.account());
                            arrivals.forEach(listener -> listener.accept(added.account()));
                            done.accept(added.unjoined());
                        },
                        failed);
    }

    /** Only a backup may go where an account did not open. */
    private String folderFor(String installation, boolean restoring) {
        on(installation).ifPresent(held -> {
            throw new BadInputException(tr("servers.held", held.me().email()));
        });
        String name = folders.nameFor(
                installation,
                !byName.containsKey(AccountFolders.FIRST)
                        && (restoring || !unopened.containsKey(AccountFolders.FIRST)));
        RuntimeException failure = unopened.get(name);
        if (failure != null && !restoring) {
            throw failure;
        }
        return name;
    }

    private Optional<AppModel> on(String installation) {
        return all().stream()
                .filter(account -> account.installation().equals(installation))
                .findFirst();
    }

    private AppModel modelOf(Client client) {
        try {
            return new AppModel(client, ui);
        } catch (RuntimeException e) {
            client.close();
            throw e;
        }
    }

    private static String installationOf(String link) {
        return TypedValues.link(link).authority().hex();
    }

    private static String hostOf(AppModel account) {
        return account.server().substring(0, account.server().lastIndexOf(':'));
    }
}
