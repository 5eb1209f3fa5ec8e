package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.parley.api.ProtocolFault;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.FixedBase;
import org.parley.crypto.spi.curve.Multiples;
import org.parley.crypto.spi.curve.Point;
import org.parley.crypto.spi.threshold.ThresholdShare;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyStep;

/** Makes the last link of a plan, which is a finish: blinds every row, and takes one step towards decrypting it. */
public final class ProvenFinishing {
    private static final int CELLS_PER_TASK = 512;

    private final ChainBodies bodies;
    private final ChainPlan plan;
    private final int link;
    private final Tally.Parallel parallel;

    /** The chain before {@code link} must have been verified. */
    public ProvenFinishing(ChainBodies bodies, int link, Tally.Parallel parallel) {
        this.bodies = bodies;
        this.plan = bodies.plan();
        this.link = link;
        this.parallel = parallel;
    }

    /** With a layer's secret, or a key share. */
    public TallyStep take(byte[] secret) {
        List<LayerKey> layers = bodies.layersBefore(link);
        List<QuorumMember> members = new ArrayList<>(bodies.membersBefore(link));
        BigInteger x;
        if (plan.terms().dealtKey().isPresent()) {
            ThresholdShare<Point> share = QuorumMember.share(secret);
            QuorumMember own = QuorumMember.of(share);
            if (!own.isListedIn(plan.terms().dealtKey().get())
                    || members.stream().anyMatch(member -> member.number() == own.number())) {
                throw new ProtocolFault(
                        "This key share is not one of the tally's, or has been used to finish already.");
            }
            members.add(own);
            x = share.secret();
        } else {
            x = new BigInteger(1, secret);
            if (!Points.timesG(x).equals(layers.get(plan.layerOf(link)).key())) {
                throw new ProtocolFault("The secret kept from this answer does not match its layer in the tally.");
            }
        }
        ClosedSheet before = bodies.sheetBefore(link);
        FinishBody body = finish(before, layers, members, x, Points.randomScalars(before.cells()));
        return new TallyStep(plan.link(link).action(), body.encode(), plan.hashBefore(link));
    }

    /** {@code blinds} has for each row σ, then each mask's ρ. */
    private FinishBody finish(
            ClosedSheet before,
            List<LayerKey> layers,
            List<QuorumMember> members,
            BigInteger x,
            List<BigInteger> blinds) {
        List<Point> keys = bodies.columnKeysBefore(link, layers);
        List<BigInteger> randomness = Points.randomScalars(before.cells());
        int width = before.width();
        int parts = Math.max(1, Math.min(before.rows(), before.cells() / CELLS_PER_TASK));
        List<List<Point>> columns = new ArrayList<>(Lists.map(
                Points.rows(
                        parallel.map(keys.size() * parts, task -> {
                            Span rows = Span.part(task % parts, parts, before.rows());
                            int from = rows.from() * width;
                            int to = rows.to() * width;
                            int column = task / parts;
                            FixedBase key = column == ClosedSheet.A
                                    ? CURVE.generator()
                                    : new FixedBase(CURVE, keys.get(column));
                            return CURVE.add(
                                    blind(
                                            before.columns().get(column).subList(from, to),
                                            blinds.subList(from, to),
                                            width),
                                    key.multiply(randomness.subList(from, to)));
                        }),
                        parts),
                Points::flatten));
        List<Point> share = Points.flatten(parallel.map(parts, task -> {
            Span cells = Span.part(task, parts, before.cells());
            return CURVE.multiply(columns.get(ClosedSheet.A).subList(cells.from(), cells.to()), x);
        }));
        if (members.isEmpty()) {
            columns.set(ClosedSheet.B, Points.subtract(columns.get(ClosedSheet.B), share));
        } else {
            columns.add(share);
        }

        ClosedSheet after = ClosedSheet.of(columns, width);
        List<Point> gateBlinds = Sigma.H.multiply(Lists.tabulate(before.rows(), row -> blinds.get(row * width)));
        FinishClaim claim = new FinishClaim(plan.position(link), keys, Points.timesG(x), gateBlinds, before, after);
        return new FinishBody(
                layers,
                members,
                gateBlinds,
                after,
                claim.relation().prove(FinishClaim.witness(x, blinds, randomness), parallel));
    }

    private static List<Point> blind(List<Point> cells, List<BigInteger> blinds, int width) {
        List<Point> gates = Lists.tabulate(cells.size() / width, row -> cells.get(row * width));
        List<Point> masks = Lists.tabulate(cells.size(), i -> i % width == 0 ? Point.INFINITY : cells.get(i));
        return CURVE.add(masks, Multiples.of(CURVE, gates, Points.rows(blinds, width)));
    }
}
