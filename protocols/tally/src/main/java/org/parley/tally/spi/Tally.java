package org.parley.tally.spi;

import static org.parley.tally.internal.Format.require;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import org.parley.api.BadInputException;
import org.parley.api.ProtocolFault;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.internal.Answering;
import org.parley.tally.internal.Closing;
import org.parley.tally.internal.Finishing;
import org.parley.tally.internal.Format;
import org.parley.tally.internal.GatesAndMasks;
import org.parley.tally.internal.Points;
import org.parley.tally.internal.QuorumShare;
import org.parley.tally.internal.Reading;
import org.parley.tally.internal.State;
import org.parley.tally.internal.StateHeader;
import org.parley.tally.internal.StateHeader.Holder;
import org.parley.tally.internal.TallyTerms;

/**
 * One tally, as functions from state to state: everyone answers in turn, then they (or a quorum) finish in turn, and
 * anyone reads the last state. Each call draws fresh randomness, and any number of threads may call at once.
 *
 * <p>{@link IllegalArgumentException} always means that the state passed in is bad; its message continues "sent a bad
 * tally state: ". A failed check that blames nobody throws {@link ProtocolFault}.
 */
public final class Tally {
    /** The length of {@link Answered#secret} without a quorum. */
    public static final int SECRET_BYTES = Points.SCALAR_BYTES;

    private final TallyTerms terms;
    private final Format format;

    /** Runs {@code task(0) … task(count − 1)}, on any threads, and passes on what a task throws. */
    public interface Parallel {
        <T> List<T> map(int count, IntFunction<T> task);
    }

    /** A first visit's outcome. */
    public static final class Answered {
        private final byte[] state;
        private final byte[] secret;

        private Answered(byte[] state, byte[] secret) {
            this.state = state;
            this.secret = secret;
        }

        /** For everyone. */
        public byte[] state() {
            return state;
        }

        /** For this person alone, who needs it to finish. Empty with a quorum. */
        public byte[] secret() {
            return secret;
        }

        @Override
        public String toString() {
            return "Answered[redacted]";
        }
    }

    /** The best score and the slots that have it, counted from 1; or neither, if no slot suits. */
    public record Verdict(OptionalInt score, List<Integer> winners) {
        public Verdict {
            winners = List.copyOf(winners);
        }
    }

    /**
     * Refuses a tally that this many people cannot hold.
     *
     * @throws BadInputException saying what to reduce
     */
    public static void checkLimits(TallyRule rule, int levels, int slots, int people, OptionalInt quorum) {
        if (quorum.orElse(0) > people) {
            throw new BadInputException(
                    "A quorum of " + quorum.getAsInt() + " is more than the " + people + " people.");
        }
        new TallyTerms(rule, levels, slots, quorum).checkSize(people);
    }

    /** A tally whose states and proofs are valid for {@code context} alone, such as one meeting's epoch. */
    public Tally(TallyRule rule, int levels, int slots, OptionalInt quorum, byte[] context) {
        this.terms = new TallyTerms(rule, levels, slots, quorum);
        this.format = new Format(terms, context);
    }

    /**
     * The first visit.
     *
     * @param previous the latest answer's state, unless this is the first
     * @param ranks one for each slot, from 0 for "can't come" to the number of levels
     * @param required whether a rank of 0 rules a slot out; this is public, and shows in the state's size
     * @param keyShare this person's share of the dealt key, if there is a quorum
     * @throws BadInputException if the ranks do not fit, or one more answer would pass the limits
     */
    public Answered answer(
            Optional<byte[]> previous,
            int answeredBefore,
            List<Integer> ranks,
            boolean required,
            Optional<byte[]> keyShare,
            Parallel parallel) {
        checkAnswer(ranks, required);
        terms.checkSize(answeredBefore + 1);
        if (previous.isPresent() == (answeredBefore == 0)
                || keyShare.isPresent() != terms.quorum().isPresent()) {
            throw new IllegalStateException(
                    "Every answer but the first needs a state, and a key share goes with a quorum.");
        }
        Optional<State> state = previous.map(bytes -> expect(bytes, answeredBefore, 0));
        int requiredNow = state.map(before -> before.header().required()).orElse(0) + (required ? 1 : 0);

        if (keyShare.isPresent()) {
            QuorumShare share = QuorumShare.read(keyShare.get(), terms.quorum().getAsInt());
            state.ifPresent(before -> requireKey(before.header(), share));
            StateHeader next =
                    new StateHeader(answeredBefore + 1, requiredNow, 0, List.of(share.dealtKey()), List.of());
            List<byte[]> body = new Answering(terms, state, next, Optional.empty(), required).body(ranks, parallel);
            return new Answered(format.write(next, body), new byte[0]);
        }
        BigInteger secret = Points.randomScalar();
        List<Point> layers =
                new ArrayList<>(state.map(before -> before.header().layers()).orElse(List.of()));
        layers.add(Points.timesG(secret));
        StateHeader next = new StateHeader(answeredBefore + 1, requiredNow, 0, layers, List.of());
        List<byte[]> body = new Answering(terms, state, next, Optional.of(secret), required).body(ranks, parallel);
        return new Answered(format.write(next, secret, body), Points.encode(secret));
    }

    /**
     * The second visit, by everyone who answered or by any quorum of the dealt key's holders, in any order.
     *
     * @param previous the last answer's state if {@code finishedBefore} is 0, else the previous finish
     * @param secretOrKeyShare this person's {@link Answered#secret}, or their key share if there is a quorum
     */
    public byte[] finish(
            byte[] previous, int answered, int finishedBefore, byte[] secretOrKeyShare, Parallel parallel) {
        if (finishedBefore >= terms.finishesNeeded(answered)) {
            throw new IllegalStateException("The tally needs no further finish.");
        }
        State state = expect(previous, answered, finishedBefore);
        StateHeader header = state.header();
        GatesAndMasks sheet = finishedBefore == 0 ? new Closing(terms, state) : GatesAndMasks.of(terms, state);
        Finishing finishing = new Finishing(terms, header, sheet, parallel);
        return terms.quorum().isPresent()
                ? finishWithShare(
                        finishing,
                        header,
                        QuorumShare.read(secretOrKeyShare, terms.quorum().getAsInt()))
                : finishWithSecret(finishing, header, new BigInteger(1, secretOrKeyShare));
    }

    /** The result in the last finish. Reading needs no key. */
    public Verdict read(byte[] last, int answered) {
        return Reading.verdict(terms, expect(last, answered, terms.finishesNeeded(answered)));
    }

    /** The header of a state of any stage. */
    public StateHeader header(byte[] bytes) {
        return format.read(bytes).header();
    }

    /** The header of a state of any stage, once all of the state has been checked. */
    StateHeader inspect(byte[] bytes) {
        State state = format.read(bytes);
        state.checkPoints();
        return state.header();
    }

    private byte[] finishWithSecret(Finishing finishing, StateHeader header, BigInteger secret) {
        List<Point> layers = new ArrayList<>(header.layers());
        if (!layers.remove(Points.timesG(secret))) {
            throw new ProtocolFault("The secret kept from this answer matches no key in the tally.");
        }
        StateHeader next = advance(header, layers, List.of());
        require(next.isOpen() || !next.key().isInfinity(), "its keys cancel out");
        return format.write(
                next, next.isOpen() ? finishing.open(secret, List.of()) : finishing.removeLayer(secret, next.key()));
    }

    private byte[] finishWithShare(Finishing finishing, StateHeader header, QuorumShare share) {
        requireKey(header, share);
        List<Holder> holders = share.after(header.shares());
        if (holders.size() < terms.quorum().getAsInt()) {
            return format.write(
                    advance(header, header.layers(), holders), finishing.appendShare(share.secret(), header));
        }
        List<BigInteger> weights = share.weights(holders);
        int own = holders.size() - 1;
        return format.write(
                advance(header, List.of(), List.of()),
                finishing.open(weights.get(own).multiply(share.secret()), weights.subList(0, own)));
    }

    private static StateHeader advance(StateHeader header, List<Point> layers, List<Holder> shares) {
        return new StateHeader(header.answered(), header.required(), header.finished() + 1, layers, shares);
    }

    private static void requireKey(StateHeader header, QuorumShare share) {
        require(header.key().equals(share.dealtKey()), "it is encrypted under another key than the dealt one");
    }

    private State expect(byte[] bytes, int answered, int finished) {
        State state = format.read(bytes);
        StateHeader header = state.header();
        require(header.answered() == answered, "it counts " + header.answered() + " answers instead of " + answered);
        require(header.finished() == finished, "it counts " + header.finished() + " finishes instead of " + finished);
        return state;
    }

    private void checkAnswer(List<Integer> ranks, boolean required) {
        if (ranks.size() != terms.slots()) {
            throw new BadInputException(terms.slots() + " slots need as many ranks, not " + ranks.size() + ".");
        }
        for (int slot = 0; slot < ranks.size(); slot++) {
            if (ranks.get(slot) < 0 || ranks.get(slot) > terms.levels()) {
                throw new BadInputException(
                        "The rank for slot " + (slot + 1) + " must be 0 to " + terms.levels() + ".");
            }
        }
        if (!required && terms.rule() == TallyRule.MIN) {
            throw new BadInputException("The rule min takes no optional people. Use sum or attendance.");
        }
    }
}
