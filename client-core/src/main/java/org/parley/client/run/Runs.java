package org.parley.client.run;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.parley.api.Input;
import org.parley.api.Protocols;
import org.parley.client.account.Subscription;

/**
 * The user's protocol runs. Methods that change something talk to the servers and block; the run's steps are then
 * taken by the client's next sync, or at once while it stays online. An id may be cut to its first few characters.
 */
public interface Runs {
    /**
     * Starts a run in which this user is party 1, and the others follow in the given order.
     *
     * @param with the other parties' e-mail addresses; whoever has no account needs the run's {@link #link}
     * @param size the public bound on every input's length; by default as {@link org.parley.api.Setup#toStart} chooses
     */
    default RunStatus start(
            String protocol, List<String> with, OptionalInt size, Map<String, String> parameters, Input input) {
        return start("", protocol, with, size, parameters, input);
    }

    /** The same, under a title. */
    RunStatus start(
            String title,
            String protocol,
            List<String> with,
            OptionalInt size,
            Map<String, String> parameters,
            Input input);

    /** The run's link. It admits only the invited addresses, and registers those that had no account. */
    String link(String id);

    /** A ready message around the {@link #link}. */
    String invitation(String id);

    /** Follows a run's link, so that this user can read the terms. They take part only once they {@link #join}. */
    RunStatus accept(String link);

    /**
     * Asks the starter for a size that this input fits. All parties see the size, which is as {@link
     * org.parley.api.Setup#toStart} chooses it, and nothing else of the input.
     */
    RunStatus askForSize(String id, Input input);

    /**
     * The starter ends a run that has no result, and starts it again with the same terms and input. The others join anew,
     * since a run among fewer people reveals more about each. Whoever has {@linkplain org.parley.api.Protocol#mayReveal helped to
     * reveal} anything cannot be left out. A run is started again once.
     *
     * @param without the addresses to leave out
     * @param size by default the largest that anyone has asked for, or else the same
     */
    RunStatus restart(String id, List<String> without, OptionalInt size);

    /** The input with which this user has joined, if they have. */
    Optional<Input> ownInput(String id);

    /** The protocols that runs can use on this device. */
    Protocols protocols();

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
