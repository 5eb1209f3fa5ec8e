package org.parley.web.internal.platform;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSPromise;
import org.teavm.jso.typedarrays.Int8Array;

/** What {@code host.js} offers. No promise of it is ever rejected, since TeaVM would throw that failure again at the next wait. */
public interface WorkerHost extends JSObject {
    /** One WebSocket. */
    interface Socket extends JSObject {
        void send(Int8Array message);

        /** The next message that has arrived. */
        @Nullable
        Int8Array poll();

        /** Waits for a message or the end, and ends the connection if neither comes in that time. */
        JSPromise<JSObject> activity(int millis);

        boolean hasEnded();

        void close();
    }

    @JSBody(script = "return parleyHost;")
    @SuppressWarnings("DoNotCallSuggester") // TeaVM replaces the body, and an interface can have no native method.
    static WorkerHost get() {
        throw new UnsupportedOperationException("This runs only in a browser.");
    }

    String origin();

    String language();

    String zone();

    /** The moment, read in UTC, as the user's region writes it. */
    String format(String style, double millis);

    JSPromise<JSObject> nextRequest();

    void post(JSObject message);

    /** Waits that long, or until {@link #wake} is called or any socket stirs. */
    JSPromise<JSObject> idle(int millis);

    void wake();

    JSPromise<JSObject> sleep(int millis);

    Socket connect(String role);

    /** Calls a function of {@code store.js}, and gives its {@code value} or a {@code failure}. */
    JSPromise<JSObject> store(String function, JSObject arguments);
}
