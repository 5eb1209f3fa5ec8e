package org.parley.client.run;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.parley.api.Input;
import org.parley.client.account.Subscription;

/**
 * The user's protocol runs. Methods that change something talk to the servers and block; the run's steps are then
 * taken by the client's next sync, or at once while it stays online. An id may be cut to its first few characters.
 */
public interface Runs {
    /**
     * Starts a run in which this user is party 1, and the others follow in the given order.
     *
     * @param with the other parties' e-mail addresses
     * @param size the public bound on every input's length; by default as {@link org.parley.api.Setup#toStart} chooses
     */
    RunStatus start(String protocol, List<String> with, OptionalInt size, Map<String, String> parameters, Input input);

    /** Takes part. The input is fixed from here on. */
    RunStatus join(String id, Input input);

    /** Refuses to take part, which ends the run for everyone. */
    RunStatus decline(String id);

    /** Ends the run for everyone who does not have its result yet, and voids what it has put in stock. Any party may. A
     * finished run can be cancelled only if a refill is still to follow it. */
    RunStatus cancel(String id);

    /** Where a run stands by the entries fetched so far. This may compute, but posts nothing. */
    RunStatus status(String id);

    /** All runs, oldest first. */
    List<RunStatus> list();

    /** What earlier runs have put by for later ones, by the entries fetched so far. */
    List<StockLevel> stock();

    /** Tells of changes and of progress, on the thread that makes them. */
    Subscription watch(Consumer<RunStatus> listener);
}
