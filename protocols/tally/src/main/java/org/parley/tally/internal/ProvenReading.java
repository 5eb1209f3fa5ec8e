package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;
import org.parley.crypto.spi.threshold.Shamir;
import org.parley.tally.spi.TallyResult;

/** Reads a closing that has all of its finishes. The best score is the lowest whose gate is 0, and its masks name the winners. */
public final class ProvenReading {
    private ProvenReading() {}

    /** The result at the end of the first {@code length} links, whose finishes must have been verified. */
    public static TallyResult result(ChainBodies bodies, int length) {
        ChainPlan.Stage stage = bodies.plan().before(length);
        FinishBody last = bodies.finish(length - 1);
        int width = last.sheet().width();
        int best = open(last, Lists.tabulate(last.sheet().rows(), row -> row * width))
                .indexOf(Point.INFINITY);
        Reading.check(best >= 0, "every score is hidden");
        List<Point> masks = open(last, Lists.tabulate(width - 1, mask -> best * width + 1 + mask));
        List<Integer> places = Reading.slotsIn(CURVE.add(masks, Collections.nCopies(masks.size(), Points.G)));
        Reading.check(
                places.stream().allMatch(place -> place <= stage.slots().size()), "a winner is not among the slots");
        if (places.isEmpty()) {
            return new TallyResult(OptionalInt.empty(), OptionalInt.empty(), List.of());
        }
        ScoreLadder.Score score = stage.ladder().scores().get(stage.ladder().firstWinning() + best);
        return new TallyResult(
                OptionalInt.of(score.points()),
                stage.ladder().countsYeses() ? OptionalInt.of(score.yeses()) : OptionalInt.empty(),
                Lists.map(places, place -> stage.slots().get(place - 1)));
    }

    /** Each cell's plaintext times G: its B, less a quorum's shares under their Lagrange coefficients. */
    private static List<Point> open(FinishBody last, List<Integer> cells) {
        List<List<Point>> columns = last.sheet().columns();
        List<BigInteger> weights = Shamir.lagrange(
                Lists.map(last.members(), QuorumMember::number),
                (above, below) ->
                        above.multiply(below.modInverse(CURVE.order())).mod(CURVE.order()));
        List<Point> pads = CURVE.combine(Lists.map(
                cells,
                cell -> Lists.tabulate(
                        weights.size(),
                        i -> new Term<>(
                                weights.get(i),
                                columns.get(ClosedSheet.SHARES + i).get(cell)))));
        return Points.subtract(Lists.map(cells, columns.get(ClosedSheet.B)::get), pads);
    }
}
