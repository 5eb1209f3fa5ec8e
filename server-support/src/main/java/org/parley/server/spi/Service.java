package org.parley.server.spi;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.rpc.Request;

/** What a {@link Server} offers. A {@link Refusal}, thrown or in the future, goes to the caller as it is. */
public interface Service {
    /** Carries out a call, on a worker thread. An answer that must wait for others is an unfinished future. */
    CompletableFuture<Fields> serve(Caller caller, String operation, Fields arguments);

    /** Whether an operation never blocks. It then runs on the event loop, before any call that was sent after it. */
    default boolean isImmediate(String operation) {
        return false;
    }

    /** The operations that metrics may name. */
    default Set<String> operations() {
        return Set.of();
    }

    /** Whether a user may no longer be connected. It must not block. */
    default boolean shuns(UserId user) {
        return false;
    }

    /** A user has connected. Called on the event loop, before their first call. */
    default void connected(Caller user) {}

    /** A user's connection has ended. Called on the event loop; some of their calls may still be running. */
    default void disconnected(Caller user) {}

    static Refusal revoked() {
        return new Refusal(Refusal.Code.REVOKED, "This account has been deleted, or revoked by the server's operator.");
    }

    /** The answer to a request, in its wire form. */
    static <R> CompletableFuture<Fields> answer(Request<R> request, R result) {
        return answerLater(request, CompletableFuture.completedFuture(result));
    }

    static <R> CompletableFuture<Fields> answerLater(Request<R> request, CompletableFuture<R> result) {
        return result.thenApply(request.reply().write());
    }
}
