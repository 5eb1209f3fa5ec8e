package org.parley.web.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.parley.app.spi.Words;
import org.parley.client.Client;
import org.parley.client.run.RunStatus;
import org.parley.web.internal.platform.BrowserSockets;
import org.parley.web.internal.platform.WorkerHost;
import org.parley.web.internal.requests.BrowserAccount;
import org.parley.web.internal.screens.Screens;
import org.parley.web.internal.screens.Snapshot;

/** The one thread that uses the client. It takes the page's requests in order, and in between makes a visit whenever there may be news. */
final class ClientLoop {
    /** Deadlines pass without news, and a connection must not fall silent. */
    private static final int ROUND_MILLIS = 30_000;

    private static final int FIRST_RETRY_MILLIS = 500;

    private final WorkerHost host;
    private final BrowserSockets sockets;
    private final BrowserAccount account;
    private final Screens screens;
    private final Deque<Runnable> requests = new ArrayDeque<>();
    private Optional<RuntimeException> trouble = Optional.empty();
    private int retryMillis = FIRST_RETRY_MILLIS;
    private long visitAt;

    ClientLoop(WorkerHost host, BrowserSockets sockets, BrowserAccount account, Screens screens) {
        this.host = host;
        this.sockets = sockets;
        this.account = account;
        this.screens = screens;
    }

    void submit(Runnable request) {
        requests.add(request);
        host.wake();
    }

    void visitSoon() {
        visitAt = 0;
    }

    void run() {
        showSnapshot();
        while (true) {
            // While visits fail, each ends a connection, and that is no reason to try again at once.
            if (sockets.takeNews() && !trouble.isPresent()) {
                visitSoon();
            }
            if (!requests.isEmpty()) {
                requests.remove().run();
            } else if (now() >= visitAt) {
                visit();
            } else {
                host.idle((int) (visitAt - now())).await();
            }
        }
    }

    void showSnapshot() {
        try {
            screens.show(account.find().map(this::snapshot).orElse(Snapshot.NOBODY));
        } catch (RuntimeException e) {
            screens.showFailure(e);
        }
    }

    private void visit() {
        try {
            account.find().ifPresent(Client::sync);
            trouble = Optional.empty();
            retryMillis = FIRST_RETRY_MILLIS;
            visitAt = now() + ROUND_MILLIS;
        } catch (RuntimeException e) {
            trouble = Optional.of(e);
            visitAt = now() + retryMillis;
            retryMillis = Math.min(2 * retryMillis, ROUND_MILLIS);
        }
        showSnapshot();
    }

    private Snapshot snapshot(Client client) {
        List<String> notices = new ArrayList<>(client.unreadable());
        client.runs().list().stream()
                .filter(RunStatus::awaitsMyAnswer)
                .forEach(run -> notices.add(Words.tr("web.run", run.title().isEmpty() ? run.protocol() : run.title())));
        return new Snapshot(
                Optional.of(client.account().me()),
                client.meetings().list(),
                client.chats().list(),
                notices,
                client.isLoading(),
                client.needsBackup(),
                trouble);
    }

    private static long now() {
        return System.nanoTime() / 1_000_000;
    }
}
