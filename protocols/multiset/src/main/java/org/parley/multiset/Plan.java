package org.parley.multiset;

import java.util.List;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Setup;
import org.parley.multiset.internal.plan.Explanation;
import org.parley.multiset.internal.plan.Schedule;
import org.parley.multiset.internal.plan.Settings;
import org.parley.multiset.internal.run.Runner;

/** The steps that answer a {@link Query}. It depends on public facts alone, so every party makes the same one. */
public final class Plan {
    /** What a protocol that runs plans must declare: cryptosystem, key size, colluders, evaluator and match. */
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
        excess().ifPresent(why -> {
            throw new BadInputException("This job is too large: " + why + ".");
        });
        return Answer.of(schedule.search(), new Runner(schedule, party, input, name).run());
    }
}
