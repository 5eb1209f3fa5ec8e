package org.parley.web.internal;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.parley.app.spi.Words;
import org.parley.client.account.CodeNeededException;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.web.internal.platform.BrowserSockets;
import org.parley.web.internal.platform.JsValues;
import org.parley.web.internal.platform.Operation;
import org.parley.web.internal.platform.WorkerHost;
import org.parley.web.internal.requests.AccountRequests;
import org.parley.web.internal.requests.BrowserAccount;
import org.parley.web.internal.requests.MeetingRequests;
import org.parley.web.internal.screens.Screens;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Fields;

/**
 * Starts the two threads of the worker, which take turns whenever one waits. This one answers what {@link Screens} can, and hands all else to
 * the {@link ClientLoop}. They share no lock, since TeaVM's lose waiters.
 */
public final class WorkerMain {
    private final WorkerHost host = WorkerHost.get();
    private final Screens screens = new Screens(state -> post(new Fields().put("state", state)));
    private final BrowserSockets sockets = new BrowserSockets(host);
    private final BrowserAccount account = new BrowserAccount(host, sockets, screens::show);
    private final ClientLoop loop = new ClientLoop(host, sockets, account, screens);

    private WorkerMain() {}

    public static void main(String[] unused) {
        WorkerHost host = WorkerHost.get();
        Locale.setDefault(new Locale(host.language()));

        new WorkerMain().serve();
    }

    private void serve() {
        Map<String, Operation> immediate = screens.operations();
        Map<String, Operation> queued = new HashMap<>(new AccountRequests(account, screens).operations());
        queued.putAll(new MeetingRequests(account, screens).operations());
        queued.put("visit", arguments -> new Fields());
        new Thread(loop::run).start();
        while (true) {
            Fields request = (Fields) JsValues.fromJs(host.nextRequest().await());
            String name = request.text("op");
            if (immediate.containsKey(name)) {
                answer(request, requireNonNull(immediate.get(name)), screens::publish);
            } else {
                loop.submit(() -> answer(request, requireNonNull(queued.get(name)), () -> {
                    loop.showSnapshot();
                    loop.visitSoon();
                }));
            }
        }
    }

    /** The page gets the new state before the answer, so that it can go on from that. */
    private void answer(Fields request, Operation operation, Runnable showEffect) {
        Fields reply = new Fields().put("id", request.number("id"));
        try {
            reply.put("ok", operation.run(request.fields("args")));
        } catch (RuntimeException e) {
            reply.put("error", describe(e));
        }
        showEffect.run();
        post(reply);
    }

    private static Fields describe(RuntimeException failure) {
        Fields error = new Fields().put("message", Words.explain(failure));
        if (failure instanceof InvalidMeetingException invalid) {
            error.put("part", invalid.part().name());
        } else if (failure instanceof CodeNeededException) {
            error.put("kind", "code-needed");
        } else if (failure.getCause() instanceof Refusal refusal) {
            error.put("kind", refusal.code().wireName());
        }
        return error;
    }

    private void post(Fields message) {
        host.post(JsValues.toJs(message));
    }
}
