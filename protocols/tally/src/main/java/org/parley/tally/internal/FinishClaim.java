package org.parley.tally.internal;

import static org.parley.tally.internal.Format.require;
import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.internal.Sigma.Combination;
import org.parley.tally.internal.Sigma.Equation;
import org.parley.tally.internal.Sigma.Summand;

/**
 * What a finish proves. In each column, with that column's key K,
 *
 * <pre>gate' = σ·gate + t·K        mask' = mask + ρ·gate + t·K</pre>
 *
 * where D = σ·H is not ∞. A keyholder also takes x·A' off B', and a quorum member appends it as a column.
 *
 * @param keys of the columns before the step: G, PK, and each earlier quorum member's
 * @param own the sender's X = x·G
 * @param gateBlinds each row's D
 */
@SuppressWarnings("ArrayRecordComponent")
record FinishClaim(
        byte[] position, List<Point> keys, Point own, List<Point> gateBlinds, ClosedSheet before, ClosedSheet after) {
    private static final int X = 0;

    static long proofBytes(int rows, long cells, int columnsAfter) {
        return Sigma.bytes(1 + rows + cells * columnsAfter, 1 + 2 * cells);
    }

    /** From x, and each cell's σ or ρ and its t. */
    static List<BigInteger> witness(BigInteger secret, List<BigInteger> blinds, List<BigInteger> randomness) {
        return Lists.tabulate(
                1 + 2 * blinds.size(), i -> i == X ? secret : (i % 2 == 1 ? blinds : randomness).get((i - 1) / 2));
    }

    void addCheck(byte[] proof, PointSum batch) {
        require(gateBlinds.stream().noneMatch(Point::isInfinity), "it multiplies a gate by 0");
        relation().addCheck(proof, batch);
    }

    byte[] statement() {
        return new Hash("tally-finish")
                .add(position)
                .add(Points.encode(keys))
                .add(CURVE.encode(own))
                .add(Points.encode(gateBlinds))
                .add(before.digest())
                .add(after.digest())
                .finish();
    }

    Sigma relation() {
        Sigma sigma = new Sigma(statement(), 1 + 2 * before.cells())
                .and(new Equation(own, new Summand(X, Points.G)))
                .and(Lists.tabulate(
                        before.rows(),
                        row -> new Equation(
                                gateBlinds.get(row), new Summand(blind(row * before.width()), Sigma.H.point()))));
        for (int column = 0; column < keys.size(); column++) {
            int current = column;
            sigma.and(Lists.tabulate(before.cells(), cell -> blinding(current, cell)));
        }
        if (appendsShare()) {
            sigma.and(Lists.tabulate(
                    before.cells(),
                    cell -> new Equation(after.columns().get(keys.size()).get(cell), new Summand(X, newA(cell)))));
        }
        return sigma;
    }

    private Equation blinding(int column, int cell) {
        List<Point> old = before.columns().get(column);
        int gate = cell - cell % before.width();
        List<Summand> summands = new ArrayList<>(
                List.of(new Summand(blind(cell), old.get(gate)), new Summand(blind(cell) + 1, keys.get(column))));
        if (column == ClosedSheet.B && !appendsShare()) {
            summands.add(new Summand(X, (sum, factor) -> sum.add(newA(cell), factor.negate())));
        }
        Combination target = (sum, factor) -> {
            sum.add(after.columns().get(column).get(cell), factor);
            if (cell != gate) {
                sum.add(old.get(cell), factor.negate());
            }
        };
        return new Equation(target, summands);
    }

    private boolean appendsShare() {
        return after.columns().size() > keys.size();
    }

    private Point newA(int cell) {
        return after.columns().get(ClosedSheet.A).get(cell);
    }

    /** The index of a cell's σ or ρ among the secrets. Its t is the next. */
    private static int blind(int cell) {
        return 1 + 2 * cell;
    }
}
