package org.parley.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * One participant's view of a run. Parties count from 1.
 *
 * <p>A run is a log of named steps, and a party takes each step at most once. The supplier that computes a step runs
 * only if the log lacks it; a step that is there is read back. A supplier may be run and thrown away, so it must draw
 * fresh randomness each time and pass nothing out except through its return value. It may receive, but not post.
 *
 * <p>Step names are visible to the relay: up to 100 letters, digits and {@code / . _ -}. Messages are readable by the
 * run's parties only, and notes by their writer only, but the relay sees the size of both.
 */
public interface Party {
    /** What all parties agreed on. */
    Setup setup();

    /** This party's number. */
    int index();

    /** 32 random bytes that all parties of this run share and no server knows. Use it to salt hashes and proofs. */
    byte[] salt();

    /** Posts a message to everyone. */
    <M> void post(String step, Codec<M> message, Supplier<M> compute);

    /** Posts a message to everyone along with a note to oneself, and returns the note that stands in the log. */
    <M, N> N post(String step, Codec<M> message, Codec<N> note, Supplier<Draft<M, N>> compute);

    /** Posts a message that only party {@code to} can read. One step name serves for all recipients. */
    <M> void send(int to, String step, Codec<M> message, Supplier<M> compute);

    /** Fixes a private value, such as randomness that later steps depend on, by posting it as a note alone. */
    <N> N keep(String step, Codec<N> note, Supplier<N> compute);

    /**
     * Waits for the message that party {@code from} posted or sent to this party in {@code step}.
     *
     * @throws ProtocolFault naming the sender, if {@code message} refuses it
     */
    <M> M receive(int from, String step, Codec<M> message);

    /** Waits for the given parties' messages in {@code step}, and returns them in the order of {@code from}. */
    <M> List<M> gather(List<Integer> from, String step, Codec<M> message);

    /** Waits for every party's message in {@code step}, this party's included. */
    default <M> List<M> gather(String step, Codec<M> message) {
        return gather(setup().everyone(), step, message);
    }

    /** Waits for the first {@code count} messages posted in {@code step}. All parties get the same, in log order. */
    <M> Map<Integer, M> gatherFirst(int count, String step, Codec<M> message);

    /**
     * Takes a step that parties take one after another, in whatever order they come. {@code compute} gets the latest
     * state, or nothing if this party is first, and runs again if someone else gets in before it.
     *
     * @return the note that stands in the log
     */
    <S, N> N takeTurn(String step, Codec<S> state, Codec<N> note, Function<Optional<S>, Draft<S, N>> compute);

    /** Waits until {@code count} parties have taken their turn in {@code step}, and returns the state they left. */
    <S> S stateAfter(int count, String step, Codec<S> state);

    /** The same, for a step that exactly the parties in {@code takers} take. Only they are then named as awaited. */
    <S> S stateAfter(List<Integer> takers, String step, Codec<S> state);

    /**
     * Who has posted to everyone in {@code step} so far, in log order, without waiting or fetching a message. The list
     * grows, so outside a supplier use only as much of it as a wait has guaranteed.
     */
    default List<Integer> postedSoFar(String step) {
        throw new UnsupportedOperationException("This party does not know the order of its log.");
    }

    /**
     * Caches a costly, deterministic result on this device, so that a restart need not compute it again. The cache may
     * be lost; whatever is random belongs in {@link #keep}.
     */
    <T> T checkpoint(String name, Codec<T> codec, Supplier<T> compute);

    /**
     * This party's share of a fresh key dealt for this run, of which any {@code threshold} shares decrypt. Asking again
     * gives the same share. The bytes are in the cryptosystem's own encoding.
     */
    byte[] keyShare(String cryptosystem, int keyBits, int threshold);

    /**
     * Puts items by for later runs with the same partner, such as this party's shares of multiplication triples. The
     * partner deposits as many in the same step. They are kept as a note, so only this party can read them.
     * They are void if the run is cancelled, fails or expires, or if the relay is restored.
     *
     * @param kind says what the items are and in which format, in the letters of a step name but without {@code /}
     * @param item must write the same number of bytes for every item
     */
    default <T> void deposit(String step, int partner, String kind, Codec<T> item, Supplier<List<T>> compute) {
        throw new UnsupportedOperationException("This party keeps no stock.");
    }

    /**
     * Takes up to {@code count} items from what earlier runs deposited; the partner makes the same call, and gets the
     * matching items. No other step or run gets them, on any device. The simulator has none in stock.
     */
    default <T> List<T> withdraw(String step, int partner, String kind, Codec<T> item, int count) {
        return List.of();
    }

    /**
     * In the simulator, which shows one result for all, every party's input in order; elsewhere nothing. It is for
     * spelling that result as the parties did, and must not change what is computed.
     */
    default List<Input> simulatedInputs() {
        return List.of();
    }

    /** Computes {@code task(0) … task(count − 1)} on the worker pool. Tasks must not call this party. */
    <T> List<T> parallel(int count, IntFunction<T> task);

    /** Tells the user how far the run is. {@code activity} must hold nothing private. */
    void progress(String activity, int done, int total);

    /**
     * Says how much of its computing for the run this party has behind it, in a unit that all parties share, such as
     * estimated microseconds. Call it between steps, also when they were read back. The next {@link #progress} then
     * comes with the time left.
     */
    default void effort(long done, long total) {}

    /**
     * Takes steps that several parts of a protocol depend on, such as making a key: the first call with this name runs
     * {@code steps}, and later ones return the same value.
     */
    default <T> T once(String name, Class<T> type, Supplier<T> steps) {
        throw new UnsupportedOperationException("This party remembers nothing between calls.");
    }
}
