package org.parley.tally.internal;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.ProtocolFault;
import org.parley.api.Setup;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyProtocol;
import org.parley.tally.spi.TallyProtocol.Outcome;
import org.parley.tally.spi.TallyResult;

/**
 * Reads the result of a stored run of version 1, whose steps have no proofs. It posts no step, since nobody may take a layer off
 * a state that lacks proofs: a run that still needs this party fails.
 */
public final class UnprovenTallyProtocol implements Protocol<Outcome> {
    private static final String REASON =
            "This tally was begun with Parley 1.0.0, whose steps carry no proofs, so it is not continued. Start a new run.";

    private final TallyProtocol current;
    private final BiFunction<Setup, byte[], Tally> tallies;
    private final Function<Setup, OptionalInt> quorums;

    /** {@code tallies} takes a run's setup and salt. */
    public UnprovenTallyProtocol(
            TallyProtocol current, BiFunction<Setup, byte[], Tally> tallies, Function<Setup, OptionalInt> quorums) {
        this.current = current;
        this.tallies = tallies;
        this.quorums = quorums;
    }

    @Override
    public String name() {
        return current.name();
    }

    @Override
    public String reveals(Setup setup) {
        return current.reveals(setup);
    }

    @Override
    public List<Parameter<?>> parameters() {
        return current.parameters();
    }

    @Override
    public int lineBytes(Setup setup) {
        return current.lineBytes(setup);
    }

    /** Nobody joins any more. */
    @Override
    public void checkSetup(Setup setup) {
        throw new BadInputException(REASON);
    }

    @Override
    public Outcome run(Party party, Input input) {
        Setup setup = party.setup();
        int needed = quorums.apply(setup).orElse(setup.parties());
        List<Integer> finished = party.postedSoFar(TallyRun.FINISH);
        if (finished.size() < needed && !finished.contains(party.index())) {
            throw new ProtocolFault(REASON);
        }
        Tally tally = tallies.apply(setup, party.salt());
        Tally.Verdict verdict = party.stateAfter(
                needed,
                TallyRun.FINISH,
                TallyRun.BODY.map(last -> tally.read(last, setup.parties()), any -> new byte[0]));
        return new Outcome(new TallyResult(verdict.score(), OptionalInt.empty(), verdict.winners()));
    }
}
