package org.parley.tally.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.parley.api.BadInputException;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.tally.internal.AnswerNote;
import org.parley.tally.internal.ChainBodies;
import org.parley.tally.internal.ChainLimits;
import org.parley.tally.internal.ChainPlan;
import org.parley.tally.internal.ChainVerifier;
import org.parley.tally.internal.LayerKey;
import org.parley.tally.internal.ProvenAnswering;
import org.parley.tally.internal.ProvenFinishing;
import org.parley.tally.internal.ProvenReading;

/**
 * Takes and checks the steps of one tally, over whichever log keeps them. While one keyholder is honest, the others learn the
 * result and no more, and cannot make it other than that of legal answers. Each call draws fresh randomness.
 *
 * <p>A method that meets a bad step throws {@link BadLinkException} for the first bad link of the chain, which may take
 * earlier bodies to find. A step that this person cannot take is refused with {@link BadInputException}. A secret or note
 * that does not fit blames nobody, and throws {@link ProtocolFault}.
 */
public final class ProvenTally {
    /** The length of a layer's secret, of its hash, and of a chain's hash. */
    public static final int SECRET_BYTES = 32;

    /** Once more answers than this have stood, yeses break no ties, since their rungs grow with the square of the answers. */
    public static final int MOST_ANSWERS_WITH_YESES = 20;

    private final ChainTerms terms;
    private final Tally.Parallel parallel;

    public ProvenTally(ChainTerms terms, Tally.Parallel parallel) {
        this.terms = terms;
        this.parallel = parallel;
    }

    /**
     * Refuses a tally whose chain would grow too large if this many answered, and says how large it can grow without changes.
     *
     * @param keyholders how many of the people add a layer; it does not count with a quorum
     * @return the bytes of all answers and of one closing's finishes
     * @throws BadInputException saying what to reduce
     */
    public static long checkLimits(
            TallyRule rule, int levels, int slots, int people, int keyholders, OptionalInt quorum) {
        return ChainLimits.check(rule, levels, slots, people, keyholders, quorum);
    }

    /** The secret of a new layer, for one epoch. Its keyholder needs it to finish. */
    public static byte[] newLayer() {
        return LayerKey.newSecret();
    }

    /** What a keyholder signs of their layer. */
    public static byte[] layerHash(byte[] layer) {
        return LayerKey.hashOfSecret(layer);
    }

    /** The length of the note of an answer to this many slots. */
    public static int noteBytes(int slots) {
        return AnswerNote.bytes(slots);
    }

    /**
     * Answers, after verifying the step before and every layer.
     *
     * @param ranks one for each slot that is left, from 0 for "can't come" to the number of levels
     * @param layer a keyholder's {@link #newLayer}; none for a guest, with a quorum, or if the sender's layer is in the chain
     */
    public TallyStep answer(
            List<TallyLink> chain, byte[] sender, List<Integer> ranks, boolean required, Optional<byte[]> layer) {
        ProvenAnswering step =
                answering(chain, sender, new TallyAction.AddAnswer(required, layer.map(ProvenTally::layerHash)));
        return step.take(Optional.empty(), Optional.of(step.noteFor(ranks)), layer);
    }

    /**
     * The note of an answer whose commitments follow from a seed, for a caller who must make the same ones again without keeping it.
     *
     * @param seed {@link #SECRET_BYTES} secret bytes. Using them with another rank for the same slot number reveals both ranks.
     */
    public byte[] noteOf(byte[] seed, List<Integer> slots, List<Integer> ranks) {
        return AnswerNote.ofRanks(terms, new Seed(seed), slots, ranks).encode();
    }

    /** Enters the answer of an earlier epoch's {@code note}, with the same {@linkplain #commitmentsHashes commitments}. */
    public TallyStep repeat(
            List<TallyLink> chain, byte[] sender, byte[] note, boolean required, Optional<byte[]> layer) {
        return answering(chain, sender, new TallyAction.AddAnswer(required, layer.map(ProvenTally::layerHash)))
                .take(Optional.empty(), Optional.of(AnswerNote.decode(note)), layer);
    }

    /** Replaces the sender's standing answer, whose note this is. */
    public TallyStep change(List<TallyLink> chain, byte[] sender, byte[] note, List<Integer> ranks) {
        ProvenAnswering step = answering(chain, sender, new TallyAction.ChangeAnswer());
        return step.take(Optional.of(AnswerNote.decode(note)), Optional.of(step.noteFor(ranks)), Optional.empty());
    }

    /** Replaces the sender's standing answer by the one that {@code next} is the {@linkplain #noteOf note} of. */
    public TallyStep changeTo(List<TallyLink> chain, byte[] sender, byte[] note, byte[] next) {
        return answering(chain, sender, new TallyAction.ChangeAnswer())
                .take(Optional.of(AnswerNote.decode(note)), Optional.of(AnswerNote.decode(next)), Optional.empty());
    }

    /** Takes back the sender's standing answer, whose note this is. */
    public TallyStep withdraw(List<TallyLink> chain, byte[] sender, byte[] note) {
        return answering(chain, sender, new TallyAction.WithdrawAnswer())
                .take(Optional.of(AnswerNote.decode(note)), Optional.empty(), Optional.empty());
    }

    /**
     * Finishes the latest closing, after verifying the whole chain as {@link #verify} does.
     *
     * @param secret the sender's layer, or their share of the dealt key
     */
    public TallyStep finish(List<TallyLink> chain, byte[] sender, byte[] secret, Optional<byte[]> verified) {
        ChainVerifier verifier = verifier(chain, sender, new TallyAction.FinishClosing());
        verifier.verify(verifier.plan().lengthOf(verified), chain.size());
        return new ProvenFinishing(verifier.bodies(), chain.size(), parallel).take(secret);
    }

    /**
     * Verifies every link, in bounded memory.
     *
     * @param verified a hash that this method or a finish's note gave earlier; if the chain starts with that chain, those
     *     links are skipped
     * @return the hash of this chain
     */
    public byte[] verify(List<TallyLink> chain, Optional<byte[]> verified) {
        ChainVerifier verifier = verifier(chain);
        verifier.verify(verifier.plan().lengthOf(verified), chain.size());
        return verifier.plan().hash();
    }

    /**
     * Judges an objection from the objected link's body and those that it builds on directly. It throws for an earlier link
     * only if that one is out of order or its body is malformed.
     */
    public void verifyStep(List<TallyLink> chain, int link) {
        new ChainVerifier(new ChainPlan(terms, chain.subList(0, link + 1)), parallel).verifyAlone(link);
    }

    /** Checks from the headers alone that each link may follow those before it, within the limits. */
    public void checkOrder(List<TallyLink> chain) {
        new ChainPlan(terms, chain);
    }

    /** The exact size of a link's body, by which a caller can refuse one without downloading it. */
    public long bodyBytes(List<TallyLink> chain, int link) {
        return new ChainPlan(terms, chain.subList(0, link + 1)).bodyBytes(link);
    }

    /**
     * The latest closing's result, after verifying the finishes that {@code verified} does not cover. Nothing, while that
     * closing is missing or lacks a finish. Whoever did not finish relies on the keyholders for the answers.
     */
    public Optional<TallyResult> read(List<TallyLink> chain, Optional<byte[]> verified) {
        ChainVerifier verifier = verifier(chain);
        ChainPlan plan = verifier.plan();
        if (!plan.isOpenAt(chain.size())) {
            return Optional.empty();
        }
        verifier.verifyLast(Math.max(plan.lengthOf(verified), plan.firstClosing()), chain.size());
        return Optional.of(ProvenReading.result(verifier.bodies(), chain.size()));
    }

    /**
     * For each of those answers or changes, a hash of what it commits to for these slots, by which two epochs' answers can be compared.
     * The links must have been verified.
     */
    public List<byte[]> commitmentsHashes(List<TallyLink> chain, List<Integer> links, List<Integer> slots) {
        ChainBodies bodies = verifier(chain).bodies();
        return Lists.map(links, link -> bodies.commitmentsHash(link, slots));
    }

    private ProvenAnswering answering(List<TallyLink> chain, byte[] sender, TallyAction action) {
        return new ProvenAnswering(verifier(chain, sender, action), chain.size(), parallel);
    }

    /** For the chain and the step that is about to be taken. */
    private ChainVerifier verifier(List<TallyLink> chain, byte[] sender, TallyAction action) {
        List<TallyLink> longer = new ArrayList<>(chain);
        longer.add(TallyLink.withoutBody(action, sender, new byte[0]));
        try {
            return new ChainVerifier(new ChainPlan(terms, longer), parallel);
        } catch (BadLinkException e) {
            if (e.link() == chain.size()) {
                throw new BadInputException("The tally cannot take this step: " + e.getMessage() + ".");
            }
            throw firstBad(chain, e);
        }
    }

    private ChainVerifier verifier(List<TallyLink> chain) {
        try {
            return new ChainVerifier(new ChainPlan(terms, chain), parallel);
        } catch (BadLinkException e) {
            throw firstBad(chain, e);
        }
    }

    /** A link that is out of order is the first bad one only if all before it hold. */
    private BadLinkException firstBad(List<TallyLink> chain, BadLinkException outOfOrder) {
        verify(chain.subList(0, outOfOrder.link()), Optional.empty());
        return outOfOrder;
    }
}
