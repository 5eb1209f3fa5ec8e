package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.FixedBase;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.internal.ShiftBody.ProvenState;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyStep;

/** Makes the last link of a plan, which is an answer, a change or a withdrawal. Its work does not depend on the ranks. */
public final class ProvenAnswering {
    /** Enough for affine additions to share their inversions. */
    private static final int RUNGS_PER_TASK = 512;

    private final ChainVerifier verifier;
    private final ChainPlan plan;
    private final int link;
    private final List<Integer> slots;
    private final Tally.Parallel parallel;

    public ProvenAnswering(ChainVerifier verifier, int link, Tally.Parallel parallel) {
        this.verifier = verifier;
        this.plan = verifier.plan();
        this.link = link;
        this.slots = plan.before(link).slots();
        this.parallel = parallel;
    }

    public AnswerNote noteFor(List<Integer> ranks) {
        return AnswerNote.ofRanks(plan.terms(), Seed.random(), slots, ranks);
    }

    /** Takes back the answer {@code standing}, then enters the answer {@code next}, with the secret of a new layer. */
    public TallyStep take(Optional<AnswerNote> standing, Optional<AnswerNote> next, Optional<byte[]> layer) {
        verifier.verifyLast(Math.max(0, plan.before(link).lastShift()), link);
        ChainBodies bodies = verifier.bodies();
        List<LayerKey> layers = new ArrayList<>(bodies.layersBefore(link));
        Point key = bodies.keyBefore(link, layers);
        Rungs before = bodies.rungsBefore(link);
        ScoreLadder ladder = plan.before(link).ladder();
        ScoreLadder middle = standing.isPresent() ? ladder.withoutAnswer() : ladder;

        Optional<ProvenState> withdrawn = standing.map(note -> {
            List<List<Point>> commitments = note.commitments(slots, ladder.options());
            if (!commitments.equals(bodies.commitmentsUndoneBy(link))) {
                throw AnswerNote.misfit();
            }
            return shift(ladder, middle, before, key, Optional.empty(), note, commitments);
        });
        Optional<BigInteger> secret = layer.map(bytes -> new BigInteger(1, bytes));
        secret.ifPresent(x -> layers.add(LayerKey.prove(plan.position(link), x)));
        List<List<Point>> commitments =
                next.map(note -> note.commitments(slots, ladder.options())).orElse(List.of());
        Optional<ProvenState> entered = next.map(note -> shift(
                middle,
                plan.before(link + 1).ladder(),
                withdrawn.map(ProvenState::rungs).orElse(before),
                key,
                secret,
                note,
                commitments));
        return new TallyStep(
                plan.link(link).action(),
                new ShiftBody(layers, withdrawn, commitments, entered).encode(),
                next.map(AnswerNote::encode).orElse(new byte[0]));
    }

    private ProvenState shift(
            ScoreLadder from,
            ScoreLadder to,
            Rungs before,
            Point key,
            Optional<BigInteger> secret,
            AnswerNote note,
            List<List<Point>> commitments) {
        List<int[]> maps = from.mapsTo(to);
        List<int[]> chosen = Lists.map(note.choices(slots, maps.size()), maps::get);
        Optional<Point> layer = secret.map(Points::timesG);
        int rungs = to.rungs();
        List<BigInteger> randomness = Points.randomScalars(slots.size() * rungs);
        FixedBase newKey = new FixedBase(CURVE, Points.sum(List.of(key, layer.orElse(Point.INFINITY))))
                .expecting(randomness.size());

        int tasks = Math.max(1, Math.min(slots.size(), randomness.size() / RUNGS_PER_TASK));
        List<List<Point>> a = new ArrayList<>();
        List<List<Point>> b = new ArrayList<>();
        parallel.map(tasks, task -> {
                    Span part = Span.part(task, tasks, slots.size());
                    List<Point> oldA = Points.flatten(before.a().subList(part.from(), part.to()));
                    List<Point> oldB = Points.flatten(before.b().subList(part.from(), part.to()));
                    // (A, B + x·A) encrypts under PK + X what (A, B) encrypts under PK.
                    List<Point> layered = secret.map(x -> CURVE.add(oldB, CURVE.multiply(oldA, x)))
                            .orElse(oldB);
                    List<BigInteger> fresh = randomness.subList(part.from() * rungs, part.to() * rungs);
                    List<int[]> sources = chosen.subList(part.from(), part.to());
                    return List.of(
                            select(oldA, sources, CURVE.generator().multiply(fresh)),
                            select(layered, sources, newKey.multiply(fresh)));
                })
                .forEach(halves -> {
                    a.addAll(Points.rows(halves.get(0), rungs));
                    b.addAll(Points.rows(halves.get(1), rungs));
                });

        Rungs after = Rungs.of(a, b);
        ShiftClaim claim = new ShiftClaim(plan.position(link), from, to, key, layer, commitments, before, after);
        List<BigInteger> witness =
                claim.witness(note.bits(slots, maps.size()), note.blinds(slots, maps.size()), randomness, secret);
        return new ProvenState(after, claim.relation().prove(witness, parallel));
    }

    /** Adds to each encryption of 0 the rung that its slot's map names. A rung without one also costs an addition. */
    private static List<Point> select(List<Point> old, List<int[]> maps, List<Point> zeros) {
        int oldRungs = old.size() / maps.size();
        int rungs = zeros.size() / maps.size();
        List<Point> sums = CURVE.add(
                zeros,
                Lists.tabulate(
                        zeros.size(),
                        i -> old.get(i / rungs * oldRungs + Math.max(0, maps.get(i / rungs)[i % rungs]))));
        return Lists.tabulate(
                zeros.size(), i -> (maps.get(i / rungs)[i % rungs] == ScoreLadder.NONE ? zeros : sums).get(i));
    }
}
