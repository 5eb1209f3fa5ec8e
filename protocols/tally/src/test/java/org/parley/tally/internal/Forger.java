package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;

/** Computes the next step of a chain as a modified client would: from values of its choosing, with the best proof it has. */
final class Forger {
    final ChainPlan plan;
    final ChainBodies bodies;
    final int link;
    final List<LayerKey> layers;
    private final Consumer<byte[]> posting;

    Forger(OpenChain chain, int person, TallyAction action) {
        this(chain.terms, chain.links, OpenChain.id(person), action, body -> chain.append(person, action, body));
    }

    Forger(ChainTerms terms, List<TallyLink> before, byte[] sender, TallyAction action, Consumer<byte[]> posting) {
        List<TallyLink> links = new ArrayList<>(before);
        links.add(TallyLink.withoutBody(action, sender, new byte[0]));
        this.posting = posting;
        this.link = before.size();
        this.plan = new ChainPlan(terms, links);
        this.bodies = new ChainBodies(plan);
        this.layers = new ArrayList<>(bodies.layersBefore(link));
    }

    static List<List<Point>> bumped(List<List<Point>> rows, int row, int cell, Point by) {
        List<List<Point>> copy = Lists.map(rows, ArrayList::new);
        copy.get(row).set(cell, plus(rows.get(row).get(cell), by));
        return copy;
    }

    static Point times(BigInteger scalar, Point point) {
        return CURVE.multiply(List.of(point), scalar).get(0);
    }

    static Point plus(Point... points) {
        return Points.sum(List.of(points));
    }

    static List<BigInteger> numbers(int... values) {
        return Lists.tabulate(values.length, i -> BigInteger.valueOf(values[i]));
    }

    /** A state of Σ b·M(old) for any b, tampered with before it is proven. A new layer is listed but not applied. */
    void shift(List<BigInteger> bits, List<BigInteger> blinds, UnaryOperator<Rungs> tamper) {
        ScoreLadder from = plan.before(link).ladder();
        ScoreLadder to = plan.before(link + 1).ladder();
        List<int[]> maps = from.mapsTo(to);
        Rungs before = bodies.rungsBefore(link);
        Point key = bodies.keyBefore(link, layers);
        List<BigInteger> randomness = Points.randomScalars(before.a().size() * to.rungs());
        BiFunction<List<List<Point>>, Point, List<List<Point>>> half = (old, base) -> Points.rows(
                CURVE.combine(Lists.tabulate(randomness.size(), i -> {
                    int slot = i / to.rungs();
                    List<Term<Point>> terms = new ArrayList<>(List.of(new Term<>(randomness.get(i), base)));
                    for (int option = 0; option < maps.size(); option++) {
                        int source = maps.get(option)[i % to.rungs()];
                        if (source != ScoreLadder.NONE) {
                            terms.add(new Term<>(
                                    bits.get(slot * maps.size() + option),
                                    old.get(slot).get(source)));
                        }
                    }
                    return terms;
                })),
                to.rungs());
        Rungs after = tamper.apply(Rungs.of(half.apply(before.a(), Points.G), half.apply(before.b(), key)));
        List<List<Point>> commitments =
                Points.rows(CURVE.add(CURVE.generator().multiply(bits), Sigma.H.multiply(blinds)), maps.size());
        Optional<Point> layer =
                plan.addsLayer(link) ? Optional.of(layers.get(layers.size() - 1).key()) : Optional.empty();
        ShiftClaim claim = new ShiftClaim(plan.position(link), from, to, key, layer, commitments, before, after);
        byte[] proof = claim.relation()
                .prove(claim.witness(bits, blinds, randomness, layer.map(any -> BigInteger.ZERO)), OpenChain.IN_ORDER);
        Optional<ShiftBody.ProvenState> state = Optional.of(new ShiftBody.ProvenState(after, proof));
        post((plan.enters(link)
                        ? new ShiftBody(layers, Optional.empty(), commitments, state)
                        : new ShiftBody(layers, state, List.of(), Optional.empty()))
                .encode());
    }

    void shift(List<BigInteger> bits, UnaryOperator<Rungs> tamper) {
        List<Integer> slots = plan.before(link).slots();
        shift(
                bits,
                AnswerNote.of(Seed.random(), slots, slots)
                        .blinds(slots, plan.before(link).ladder().options()),
                tamper);
    }

    /** A finish of {@code source} under {@code blinds} and {@code x}, which claims to be one of the true state by {@code own}, with the D of {@code claimed}. */
    void finish(
            ClosedSheet source,
            List<QuorumMember> members,
            BigInteger x,
            Point own,
            List<BigInteger> blinds,
            List<BigInteger> claimed,
            UnaryOperator<List<List<Point>>> tamper) {
        List<Point> keys = bodies.columnKeysBefore(link, layers);
        int width = source.width();
        List<BigInteger> randomness = Points.randomScalars(source.cells());
        List<List<Point>> columns = Lists.tabulate(
                keys.size(),
                column -> Lists.tabulate(source.cells(), cell -> {
                    List<Point> old = source.columns().get(column);
                    return plus(
                            cell % width == 0 ? Point.INFINITY : old.get(cell),
                            times(blinds.get(cell), old.get(cell - cell % width)),
                            times(randomness.get(cell), keys.get(column)));
                }));
        List<Point> share = CURVE.multiply(columns.get(0), x);
        if (members.isEmpty()) {
            columns.set(1, Points.subtract(columns.get(1), share));
        } else {
            columns.add(share);
        }
        ClosedSheet after = ClosedSheet.of(tamper.apply(columns), width);
        List<Point> gateBlinds = Sigma.H.multiply(Lists.tabulate(source.rows(), row -> claimed.get(row * width)));
        FinishClaim claim =
                new FinishClaim(plan.position(link), keys, own, gateBlinds, bodies.sheetBefore(link), after);
        post(new FinishBody(
                        layers,
                        members,
                        gateBlinds,
                        after,
                        claim.relation().prove(FinishClaim.witness(x, blinds, randomness), OpenChain.IN_ORDER))
                .encode());
    }

    void post(byte[] body) {
        posting.accept(body);
    }
}
