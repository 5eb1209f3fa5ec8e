package org.parley.multiset;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.multiset.internal.formula.Matching;
import org.parley.multiset.internal.plan.Settings;

/**
 * A protocol that asks one {@link Query}. Parameters for the cryptography, cost limits, {@code --explain} and resuming
 * come with it. A protocol whose queries depend on earlier answers implements {@link Protocol} and runs each
 * {@link Plan} itself.
 */
public abstract class MultisetProtocol implements Protocol<Result> {
    private record Planned(Setup setup, Plan plan) {}

    private final String name;
    private final List<Parameter<?>> parameters;
    /** A simulator's parties, and a client's replays, all ask for the same plan. */
    private @Nullable Planned latest;

    /** A protocol with these parameters besides {@link Plan#PARAMETERS}. */
    protected MultisetProtocol(String name, Parameter<?>... own) {
        this.name = name;
        this.parameters =
                Stream.concat(Arrays.stream(own), Plan.PARAMETERS.stream()).collect(toList());
    }

    /** What to compute. It must depend on the setup alone. */
    protected abstract Query query(Setup setup);

    /** What the parties learn, in a sentence or two for people who are deciding whether to join. */
    protected abstract String output(Setup setup);

    /** Turns the answer into the run's result. By default it is the result. */
    protected Result result(Setup setup, Answer answer) {
        return answer;
    }

    /** Protocols to suggest, best first, for a job that is too large for this one. */
    protected List<MultisetProtocol> alternatives() {
        return List.of();
    }

    /** The cost limit that this job passes, if any. See {@link Plan#excess}. */
    protected Optional<String> excess(Setup setup) {
        return plan(setup).excess();
    }

    /** The form that all spellings of an element share in this run, as its parameter {@code match} says. */
    public static String sharedSpelling(Setup setup, String element) {
        return Matching.of(setup).key(element);
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final List<Parameter<?>> parameters() {
        return Collections.unmodifiableList(parameters);
    }

    @Override
    public InputKind inputKind() {
        return InputKind.ELEMENTS;
    }

    @Override
    public boolean roundsSizeUp(Setup setup) {
        return inputKind() != InputKind.RANKING && query(setup).ignoresPadding();
    }

    @Override
    public final String reveals(Setup setup) {
        return output(setup) + " Everyone, and the relay, sees that no list has more than " + setup.size()
                + " entries; by default that is "
                + (roundsSizeUp(setup) ? "a round number well above the starter's count. " : "the starter's count. ")
                + Plan.trust(setup);
    }

    @Override
    public void checkSetup(Setup setup) {
        excess(setup).ifPresent(why -> {
            throw new BadInputException(name + " is too large a job for " + setup.parties() + " parties with "
                    + setup.size() + " entries each: " + why + ". " + wayOut(setup));
        });
    }

    @Override
    public final Optional<String> explain(Setup setup) {
        checkSetup(setup);
        return Optional.of(plan(setup).explain() + "\nReveals: " + reveals(setup));
    }

    @Override
    public final boolean mayReveal(Setup setup, String step) {
        return Plan.mayReveal(setup, step);
    }

    @Override
    public final Result run(Party party, Input input) {
        return result(party.setup(), plan(party.setup()).run(party, input, "query", true));
    }

    private synchronized Plan plan(Setup setup) {
        if (latest == null || !latest.setup().equals(setup)) {
            latest = new Planned(setup, query(setup).plan(setup, lineBytes(setup)));
        }
        return latest.plan();
    }

    private String wayOut(Setup setup) {
        Setup fastest = Settings.fastest(setup);
        List<MultisetProtocol> candidates = new ArrayList<>(List.of(this));
        candidates.addAll(alternatives());
        for (MultisetProtocol candidate : candidates) {
            if (!candidate.excess(setup).isPresent()) {
                return candidate.name + " fits it.";
            }
            if (!candidate.excess(fastest).isPresent()) {
                return candidate.name + " fits it with the default cryptosystem and evaluator.";
            }
        }
        return "Use fewer parties or shorter lists.";
    }
}
