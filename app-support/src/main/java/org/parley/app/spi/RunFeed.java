package org.parley.app.spi;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.parley.api.Protocols;
import org.parley.client.account.Contact;
import org.parley.client.run.RunParty;
import org.parley.client.run.RunStatus;
import org.parley.client.run.Runs;

/** The user's runs, as a snapshot for the UI thread. It follows the client's reports, since asking would replay each run. */
public final class RunFeed {
    private final Map<String, RunStatus> latest = new LinkedHashMap<>();
    private final AtomicBoolean queued = new AtomicBoolean();
    private final Executor ui;
    private final Runnable changed;
    private final Protocols protocols;
    private List<RunStatus> shown;

    RunFeed(Runs runs, Executor ui, Runnable changed) {
        this.ui = ui;
        this.changed = changed;
        protocols = runs.protocols();
        try {
            runs.list().forEach(run -> latest.put(run.id(), run));
        } catch (RuntimeException e) {
            // Anyone can invite to a run, and a plug-in that fails on one must not keep the app closed. Visits report
            // the rest.
        }
        shown = snapshot();
        runs.watch(this::heard);
    }

    /** Those that need the user first, then those under way, newest first. A run that was started again is left out. */
    public List<RunStatus> all() {
        return shown;
    }

    public Protocols protocols() {
        return protocols;
    }

    public int pending() {
        return (int) shown.stream().filter(RunFeed::needsMe).count();
    }

    /** Whether the run waits for the user in person, and not just for their app. */
    public static boolean needsMe(RunStatus run) {
        return run.awaitsMyAnswer()
                || (run.isMine() && !run.state().hasEnded() && run.wantedSize().isPresent());
    }

    /** Shows a run that the user has just started or come to, unless the client has reported it already. */
    public void include(RunStatus run) {
        synchronized (this) {
            latest.putIfAbsent(run.id(), run);
        }
        publish();
    }

    /** The run that this one starts again, if the user had joined that. */
    public synchronized Optional<RunStatus> joinedBefore(RunStatus run) {
        return replacedBy(run)
                .filter(earlier -> earlier.people().stream()
                        .anyMatch(party -> party.isMe() && party.attendance() == RunParty.Attendance.JOINED));
    }

    /** Who was in the run that this one starts again, and is not in this one. */
    public synchronized List<Contact> leftOutOf(RunStatus run) {
        List<String> staying = run.parties().stream().map(Contact::email).collect(toList());
        return replacedBy(run).map(RunStatus::parties).orElse(List.of()).stream()
                .filter(party -> !staying.contains(party.email()))
                .collect(toList());
    }

    private Optional<RunStatus> replacedBy(RunStatus run) {
        return run.replaces()
                .map(latest::get)
                .filter(earlier -> earlier.state().hasEnded()
                        && !earlier.result().isPresent()
                        && earlier.protocol().equals(run.protocol())
                        && earlier.parties().get(0).equals(run.parties().get(0)));
    }

    private void heard(RunStatus run) {
        synchronized (this) {
            latest.put(run.id(), run);
        }
        if (queued.compareAndSet(false, true)) {
            ui.execute(() -> {
                queued.set(false);
                publish();
            });
        }
    }

    private void publish() {
        shown = snapshot();
        changed.run();
    }

    private synchronized List<RunStatus> snapshot() {
        Map<String, RunStatus> current = new LinkedHashMap<>(latest);
        latest.values().forEach(run -> replacedBy(run).ifPresent(earlier -> current.remove(earlier.id())));
        List<RunStatus> runs = new ArrayList<>(current.values());
        Collections.reverse(runs);
        runs.sort(Comparator.comparing((RunStatus run) -> !needsMe(run))
                .thenComparing(run -> run.state().hasEnded()));
        return runs;
    }
}
