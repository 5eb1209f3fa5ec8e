package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.Tally;

/** A sum of multiples of points, which collects the scalars of one point object, or of one row object, before it multiplies. */
final class PointSum {
    private static final int TERMS_PER_TASK = 1 << 15;

    private final IdentityHashMap<Point, BigInteger> points = new IdentityHashMap<>(4);
    private final IdentityHashMap<List<Point>, BigInteger[]> rows = new IdentityHashMap<>(1);
    private int inRows;

    void add(Point point, BigInteger scalar) {
        points.merge(point, scalar, BigInteger::add);
    }

    /** Adds factor · weights[i] · row[sources[i]] for each i that has a source. */
    void add(List<Point> row, int[] sources, List<BigInteger> weights, BigInteger factor) {
        BigInteger[] scalars = rows.computeIfAbsent(row, any -> {
            BigInteger[] zeros = new BigInteger[row.size()];
            Arrays.fill(zeros, BigInteger.ZERO);
            inRows += zeros.length;
            return zeros;
        });
        for (int i = 0; i < sources.length; i++) {
            if (sources[i] != ScoreLadder.NONE) {
                scalars[sources[i]] = scalars[sources[i]].add(factor.multiply(weights.get(i)));
            }
        }
    }

    int size() {
        return points.size() + inRows;
    }

    /** Takes a point out of the sum, and returns its scalar. */
    BigInteger remove(Point point) {
        BigInteger scalar = points.remove(point);
        return scalar == null ? BigInteger.ZERO : scalar;
    }

    List<Term<Point>> terms() {
        List<Term<Point>> terms = new ArrayList<>(size());
        points.forEach((point, scalar) -> terms.add(new Term<>(scalar, point)));
        rows.forEach((row, scalars) ->
                terms.addAll(Lists.tabulate(scalars.length, i -> new Term<>(scalars[i], row.get(i)))));
        return terms;
    }

    boolean isZero(Tally.Parallel parallel) {
        List<Term<Point>> terms = terms();
        int tasks = terms.size() / TERMS_PER_TASK + 1;
        return Points.sum(parallel.map(tasks, task -> {
                    Span part = Span.part(task, tasks, terms.size());
                    return CURVE.combine(List.of(terms.subList(part.from(), part.to())))
                            .get(0);
                }))
                .isInfinity();
    }
}
