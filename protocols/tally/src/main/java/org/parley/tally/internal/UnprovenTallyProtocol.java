package org.parley.tally.internal;

import static org.parley.tally.internal.Format.require;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.parley.api.BadInputException;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Input;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Setup;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyDriver;
import org.parley.tally.spi.TallyProtocol;
import org.parley.tally.spi.TallyProtocol.Outcome;
import org.parley.tally.spi.TallyResult;

/**
 * A stored run of version 1, whose steps have no proofs. Those who have joined it finish it on the terms that they accepted. Nobody
 * joins any more, or a cheater could start such a run to do without proofs.
 */
public final class UnprovenTallyProtocol implements Protocol<Outcome> {
    /** What a party posts if the quorum was complete before its turn to finish. */
    private static final byte[] PASS = {};

    private final TallyProtocol current = new TallyProtocol();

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

    @Override
    public void checkSetup(Setup setup) {
        throw new BadInputException(
                "This tally was begun with Parley 1.0.0, whose steps carry no proofs, so nobody can join it any more. Start a new run.");
    }

    @Override
    public Outcome run(Party party, Input input) {
        Setup setup = party.setup();
        int people = setup.parties();
        OptionalInt quorum = TallyProtocol.quorum(setup);
        int needed = quorum.orElse(people);
        TallyDriver tally = new TallyDriver(
                TallyProtocol.rule(setup), TallyProtocol.levels(setup), setup.size(), quorum, party.salt());
        Optional<byte[]> share = tally.keyShare(party::keyShare);

        party.progress("answering", 0, 2);
        byte[] secret = party.takeTurn(
                "answer",
                states(tally, header -> header.finished() == 0 && header.answered() < people),
                Codec.bytes(share.isPresent() ? 0 : Tally.SECRET_BYTES),
                previous -> tally.answer(
                        tally.positionOf(previous),
                        Lists.map(input.lines(), Integer::parseInt),
                        !TallyProtocol.optional(setup).contains(party.index()),
                        share,
                        party::parallel));
        byte[] answers = party.stateAfter(
                people, "answer", states(tally, header -> header.finished() == 0 && header.answered() == people));

        party.progress("finishing", 1, 2);
        Codec<byte[]> finishes = blobs(state -> {
            if (state.length > 0 || needed == people) {
                check(
                        tally,
                        state,
                        header -> header.answered() == people && header.finished() > 0 && header.finished() < people);
            }
        });
        party.takeTurn("finish", finishes, Codec.bytes(0), previous -> {
            byte[] latest = previous.orElse(answers);
            return latest.length == 0 || tally.positionOf(Optional.of(latest)).finished() == needed
                    ? new Draft<>(PASS, new byte[0])
                    : tally.finish(tally.positionOf(Optional.of(latest)), share, () -> secret, party::parallel);
        });
        byte[] last = party.stateAfter(
                needed, "finish", states(tally, header -> header.answered() == people && header.isOpen()));
        party.progress("finishing", 2, 2);
        Tally.Verdict verdict = tally.read(tally.positionOf(Optional.of(last)));
        return new Outcome(new TallyResult(verdict.score(), OptionalInt.empty(), verdict.winners()));
    }

    /** States are checked as they are received, where a fault can still be laid at its sender's door. */
    private static Codec<byte[]> states(TallyDriver tally, Predicate<StateHeader> inTurn) {
        return blobs(state -> check(tally, state, inTurn));
    }

    private static void check(TallyDriver tally, byte[] state, Predicate<StateHeader> inTurn) {
        require(inTurn.test(tally.inspect(state)), "its counts do not fit its turn");
    }

    /** A codec for a whole message. */
    private static Codec<byte[]> blobs(Consumer<byte[]> check) {
        return Codec.of((state, out) -> out.write(state, 0, state.length), in -> {
            byte[] state = new byte[in.remaining()];
            in.get(state);
            check.accept(state);
            return state;
        });
    }
}
