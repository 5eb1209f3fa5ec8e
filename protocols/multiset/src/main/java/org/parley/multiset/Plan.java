package org.parley.multiset;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Setup;
import org.parley.multiset.internal.plan.Estimate;
import org.parley.multiset.internal.plan.Explanation;
import org.parley.multiset.internal.plan.Schedule;
import org.parley.multiset.internal.plan.Settings;
import org.parley.multiset.internal.run.Runner;

/** The steps that answer a {@link Query}. It depends on public facts alone, so every party makes the same one. */
public final class Plan {
    /** What a protocol that runs plans must declare: cryptosystem, key size, colluders, evaluator, match and version. */
    public static final List<Parameter<?>> PARAMETERS = Settings.PARAMETERS;

    private final Schedule schedule;

    Plan(Schedule schedule) {
        this.schedule = schedule;
    }

    /** Whom privacy rests on in such a run, in words for {@link Protocol#reveals}. */
    public static String trust(Setup setup) {
        return Explanation.trust(Settings.of(setup));
    }

    /** The cost limit that this plan passes, if any, as in "it would post more than 128 MiB". Such a plan cannot run. */
    public Optional<String> excess() {
        return schedule.estimate().excess();
    }

    /** The cost limit that a run passes if it takes all these plans, if any. */
    public static Optional<String> excess(List<Plan> plans) {
        // Version 1 admitted each plan on its own, and its runs must still be joined.
        return plans.stream().allMatch(plan -> plan.schedule.settings().version() == 1)
                ? plans.stream()
                        .map(Plan::excess)
                        .filter(Optional::isPresent)
                        .map(Optional::get)
                        .findFirst()
                : Estimate.excess(
                        plans.stream().map(plan -> plan.schedule.estimate()).collect(toList()));
    }

    /** The steps, rounds and estimated cost, in several lines. */
    public String explain() {
        return Explanation.of(schedule);
    }

    /**
     * Plays one party's part. All parties get the same answer, each spelled as in its own input.
     *
     * @param name starts this plan's step names; give each plan of a run its own
     */
    public Answer run(Party party, Input input, String name) {
        return run(party, input, name, false);
    }

    /** If this plan is the {@code wholeRun}, its work tells the time that is left. */
    Answer run(Party party, Input input, String name, boolean wholeRun) {
        excess().ifPresent(why -> {
            throw new BadInputException("This job is too large: " + why + ".");
        });
        return Answer.of(schedule.search(), new Runner(schedule, party, input, name, wholeRun).run());
    }

    /**
     * {@link org.parley.api.Protocol#mayReveal} for a protocol that consists of plans. Where decrypting takes every party, nothing
     * comes out of a party's ciphertexts before it has given a decryption share or announced what it found.
     */
    public static boolean mayReveal(Setup setup, String step) {
        return Settings.of(setup).colluders() < setup.parties() - 1 || step.matches(".*/(decrypt|announce)(/[0-9]+)?");
    }
}
