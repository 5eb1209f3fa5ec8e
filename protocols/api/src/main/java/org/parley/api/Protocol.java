package org.parley.api;

import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * A computation on private inputs, written as straight-line code for one party.
 *
 * <p>Implementations are stateless, touch no socket, file or clock, and are found with {@link ServiceLoader}.
 *
 * @param <R> what a party knows at the end
 */
public interface Protocol<R extends Result> {
    /** The name that users type: lower-case letters, digits and hyphens. */
    String name();

    /** Raise this whenever steps or messages change. Parties with different versions refuse to run together. */
    default int version() {
        return 1;
    }

    /** What a run reveals and to whom, in plain words. A party reads this before joining. */
    String reveals(Setup setup);

    /** The public parameters that a run may set. */
    default List<Parameter<?>> parameters() {
        return List.of();
    }

    /** Whether parties bring an input. If not, users name no file, and {@link #run} gets an empty input. */
    default boolean takesInput() {
        return true;
    }

    /** What an input holds, and so how the user's file is read. */
    default InputKind inputKind() {
        return InputKind.LINES;
    }

    /**
     * Whether the size is only a bound, which changes nothing in the result. If so, a run whose starter names no size
     * gets a round one, rather than the length of the starter's input.
     */
    default boolean roundsSizeUp(Setup setup) {
        return false;
    }

    /**
     * Whether clients that are online and idle make this run again, unasked, once half of what it has {@linkplain
     * Party#deposit deposited} is used. Such a run takes no input, and {@link #reveals} must say that it repeats.
     */
    default boolean refills(Setup setup) {
        return false;
    }

    /**
     * Turns an input as the user saved it into the entries that the protocol works on, for instance by dropping a header
     * line. This comes before the input is counted, checked and stored. A second call must change nothing.
     *
     * @throws BadInputException made by {@link Input#errorAt}
     */
    default Input normalize(Input input) {
        return input;
    }

    /** The longest input line in bytes of UTF-8. Stored inputs are padded to it, so that their size says nothing. */
    default int lineBytes(Setup setup) {
        return 255;
    }

    /**
     * Refuses a run that makes no sense or costs too much, before it starts.
     *
     * @throws BadInputException naming the cause and the way out
     */
    default void checkSetup(Setup setup) {}

    /**
     * Refuses one party's input before that party joins. Its number and length of lines are checked already.
     *
     * @throws BadInputException made by {@link Input#errorAt}
     */
    default void checkInput(Setup setup, Input input) {}

    /**
     * Whether others may learn something of the result once a party has taken this step. That party can then no longer be left
     * out when the run is started again, since the two results would give its input away. By default that holds for every step.
     */
    default boolean mayReveal(Setup setup, String step) {
        return true;
    }

    /** How the run would be computed and what it would cost, if the protocol can say. */
    default Optional<String> explain(Setup setup) {
        return Optional.empty();
    }

    /**
     * Plays one party's part.
     *
     * <p>After a restart this is called again from the top and finished steps are read back. So outside the
     * suppliers handed to {@code party}, the code must be deterministic, and it must not catch {@link Error}.
     */
    R run(Party party, Input input);
}
