package org.parley.l1.internal.library;

import java.util.OptionalInt;
import org.parley.l1.Library;
import org.parley.l1.internal.runtime.Context;

/** Named messages. Recipient 0 stands for all other players. The compiler adds a {@code read} function for each type. */
public final class Messages implements Library {
    public static void send(Context me, int to, String name, Object value) {
        me.send(to, name, value);
    }

    public static void broadcast(Context me, String name, Object value) {
        me.send(0, name, value);
    }

    public static void sendSync(Context me, int to, String name, Object value) {
        me.sendSync(to, name, value, OptionalInt.empty());
    }

    public static boolean sendSync(Context me, int to, String name, Object value, int timeoutMillis) {
        return me.sendSync(to, name, value, OptionalInt.of(timeoutMillis));
    }

    public static void sendBuffered(Context me, int to, String name, Object value) {
        me.buffer(to, name, value);
    }

    public static void flush(Context me) {
        me.flush();
    }

    public static boolean waitFor(Context me, String name, int timeoutMillis) {
        return me.waitFor(name, timeoutMillis);
    }
}
