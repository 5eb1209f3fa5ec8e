package org.parley.api.spi;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import org.parley.api.Draft;
import org.parley.api.Input;

/** One party's access to a run's log, in bytes. A key is unique for each sender. */
public interface RunLog {
    /** The recipient of a message that all parties can read. */
    int EVERYONE = 0;

    /** The run's shared random salt. */
    byte[] salt();

    /** Who has posted under {@code key} so far, in log order. */
    List<Integer> senders(String key);

    /** Whether {@code sender} has posted under {@code key} so far. */
    boolean has(int sender, String key);

    /**
     * Blocks until {@code missing} is empty, or leaves the protocol by throwing {@link Suspension}.
     *
     * @param missing the parties still waited for; it changes only when someone posts in {@code step}
     */
    void await(String step, Supplier<List<Integer>> missing);

    /** Like {@link #await}, but returns after {@code limit} even if someone is still missing. */
    void awaitWithin(String step, Supplier<List<Integer>> missing, Duration limit);

    /** A message that is in the log. */
    byte[] message(int sender, String key);

    /** This party's note that is in the log. */
    byte[] note(String key);

    /** Makes sure that this party has an entry under {@code key}. If there is one already, that one stands. */
    void post(String key, int recipient, Supplier<Draft<byte[], byte[]>> attempt);

    /**
     * Like {@link #post}, but the entry directly follows the one it was computed from.
     *
     * @param attempt gets the latest party to have posted under {@code key}, if any
     */
    void postInTurn(String key, Function<OptionalInt, Draft<byte[], byte[]>> attempt);

    Optional<byte[]> loadCheckpoint(String name);

    void saveCheckpoint(String name, byte[] value);

    /** This party's share of the run's dealt key. */
    byte[] keyShare(String cryptosystem, int keyBits, int threshold);

    /** What earlier runs of this party and {@code partner} have deposited, oldest first. */
    default List<Lot> lots(int partner, String kind) {
        return List.of();
    }

    /** See {@link org.parley.api.Party#simulatedInputs}. */
    default List<Input> simulatedInputs() {
        return List.of();
    }

    /** Lets a board that is only finding out whom a step waits for leave before the computing starts. */
    default void beforeHeavyWork() {}

    /** Throws {@link Suspension} if the run should stop computing. May be called from any thread. */
    void checkStopped();

    /** Like {@link #checkStopped}, for computing that may never end. Only the protocol's own thread calls it. */
    default void stillComputing() {
        checkStopped();
    }
}
