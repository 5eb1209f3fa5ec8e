package org.parley.crypto.spi.curve;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.parley.crypto.spi.Digits;
import org.parley.crypto.spi.Lists;

/**
 * Many points times one scalar. All points then take the same doublings and additions, so they go in step, in affine
 * coordinates that are updated in place, with one inversion for all of them.
 */
final class SharedScalar {
    /** With fewer points, the inversions cost more than Jacobian coordinates do. */
    static final int FEWEST_POINTS = 16;

    private static final int WIDTH = 5;
    private static final int LANES = 512;

    private final Curve curve;
    private final Field field;
    private final long[][] x;
    private final long[][] y;
    /** A slope's numerator, and after {@link #divide} the slope. */
    private final long[][] slope;

    private final long[][] run;
    private final long[][] runsSoFar;
    private final long[][] between;
    private final long[][] firstSlope;
    private final long[] scratch;

    /** Doubles the sums so many times, then adds to each a small odd multiple of its point, or of that point's twist. */
    private record Step(int doublings, int digit, boolean twisted) {}

    private SharedScalar(Curve curve, Point[] start) {
        this.curve = curve;
        this.field = curve.field;
        this.x = Arrays.stream(start).map(point -> point.x.clone()).toArray(long[][]::new);
        this.y = Arrays.stream(start).map(point -> point.y.clone()).toArray(long[][]::new);
        this.slope = new long[start.length][field.limbs()];
        this.run = new long[start.length][field.limbs()];
        this.runsSoFar = new long[start.length][field.limbs()];
        this.between = new long[start.length][field.limbs()];
        this.firstSlope = new long[start.length][field.limbs()];
        this.scratch = new long[field.limbs()];
    }

    /**
     * Each point times the scalar.
     *
     * @throws ArithmeticException for the few scalars such as 0, at which a sum meets ∞ or the point that is added to it
     */
    static List<Point> multiply(Curve curve, List<Point> points, BigInteger scalar) {
        List<Step> steps = steps(curve.split(scalar));
        Point[] products = points.toArray(new Point[0]);
        int[] finite = IntStream.range(0, products.length)
                .filter(i -> !products[i].isInfinity())
                .toArray();
        int batches = (finite.length + LANES - 1) / LANES;
        for (long batch = 0; batch < batches; batch++) {
            int[] lanes = Arrays.copyOfRange(
                    finite, (int) (batch * finite.length / batches), (int) ((batch + 1) * finite.length / batches));
            Point[][] table = oddMultiples(
                    curve, Arrays.stream(lanes).mapToObj(i -> products[i]).toArray(Point[]::new));
            SharedScalar sums = new SharedScalar(curve, entries(curve, table, steps.get(0)));
            steps.subList(1, steps.size()).forEach(step -> sums.take(step, table));
            for (int lane = 0; lane < lanes.length; lane++) {
                products[lanes[lane]] = new Point(sums.x[lane], sums.y[lane]);
            }
        }
        return Arrays.asList(products);
    }

    /** From the top digit down. The last step has the digit 0, and only doubles. */
    private static List<Step> steps(BigInteger[] halves) {
        Digits[] digits = {Digits.signed(halves[0], WIDTH), Digits.signed(halves[1], WIDTH)};
        int[] left = {digits[0].count(), digits[1].count()};
        if (left[0] + left[1] == 0) {
            throw new ArithmeticException("The product is infinity.");
        }
        List<Step> steps = new ArrayList<>();
        int position = 0;
        while (left[0] + left[1] > 0) {
            int half =
                    left[1] == 0 || (left[0] > 0 && digits[0].position(left[0] - 1) >= digits[1].position(left[1] - 1))
                            ? 0
                            : 1;
            int index = --left[half];
            steps.add(new Step(position - digits[half].position(index), digits[half].value(index), half == 1));
            position = digits[half].position(index);
        }
        steps.add(new Step(position, 0, false));
        return steps;
    }

    /** Row i has (2i + 1)·P for each point. The rows behind those are for their twists, which are made when needed. */
    private static Point[][] oddMultiples(Curve curve, Point[] points) {
        Point[][] table = new Point[1 << (WIDTH - 1)][0];
        List<Point> doubles = curve.add(Arrays.asList(points), Arrays.asList(points));
        table[0] = points;
        for (int row = 1; row < table.length / 2; row++) {
            table[row] = curve.add(Arrays.asList(table[row - 1]), doubles).toArray(new Point[0]);
        }
        return table;
    }

    private static Point[] entries(Curve curve, Point[][] table, Step step) {
        Point[] row = magnitudes(curve, table, step);
        return step.digit() > 0 ? row : Arrays.stream(row).map(curve::negate).toArray(Point[]::new);
    }

    private static Point[] magnitudes(Curve curve, Point[][] table, Step step) {
        int plain = Math.abs(step.digit()) / 2;
        int row = step.twisted() ? table.length / 2 + plain : plain;
        if (table[row].length == 0) {
            table[row] = Lists.map(Arrays.asList(table[plain]), curve::twist).toArray(new Point[0]);
        }
        return table[row];
    }

    private void take(Step step, Point[][] table) {
        for (int i = step.digit() == 0 ? 0 : 1; i < step.doublings(); i++) {
            twice();
        }
        if (step.digit() != 0) {
            Point[] points = magnitudes(curve, table, step);
            chords(points, step.digit() < 0);
            if (step.doublings() == 0) {
                for (int i = 0; i < x.length; i++) {
                    advance(i, points[i].x);
                }
            } else {
                plusItself(points);
            }
        }
    }

    /** The slope is (3x² + a) / 2y. */
    private void twice() {
        for (int i = 0; i < x.length; i++) {
            field.square(x[i], scratch);
            field.add(scratch, scratch, slope[i]);
            field.add(slope[i], scratch, slope[i]);
            if (curve.hasLinearTerm) {
                field.add(slope[i], curve.a, slope[i]);
            }
            field.add(y[i], y[i], run[i]);
        }
        divide();
        for (int i = 0; i < x.length; i++) {
            advance(i, x[i]);
        }
    }

    /** The slopes from the sums to these points, or to their inverses. */
    private void chords(Point[] points, boolean inverse) {
        for (int i = 0; i < x.length; i++) {
            if (inverse) {
                field.add(y[i], points[i].y, slope[i]);
            } else {
                field.subtract(y[i], points[i].y, slope[i]);
            }
            field.subtract(x[i], points[i].x, run[i]);
        }
        divide();
    }

    /** 2S + P as (S + P) + S, which never needs the y of S + P (Eisenträger, Lauter, Montgomery). */
    private void plusItself(Point[] points) {
        for (int i = 0; i < x.length; i++) {
            System.arraycopy(slope[i], 0, firstSlope[i], 0, scratch.length);
            field.square(slope[i], between[i]);
            field.subtract(between[i], x[i], between[i]);
            field.subtract(between[i], points[i].x, between[i]);
            field.add(y[i], y[i], slope[i]);
            field.subtract(x[i], between[i], run[i]);
        }
        divide();
        for (int i = 0; i < x.length; i++) {
            field.subtract(slope[i], firstSlope[i], slope[i]);
            advance(i, between[i]);
        }
    }

    /** Divides each slope by its run, by Montgomery's trick. */
    private void divide() {
        System.arraycopy(run[0], 0, runsSoFar[0], 0, scratch.length);
        for (int i = 1; i < x.length; i++) {
            field.multiply(runsSoFar[i - 1], run[i], runsSoFar[i]);
            field.multiply(runsSoFar[i - 1], slope[i], slope[i]);
        }
        long[] inverse = curve.invert(runsSoFar[x.length - 1]);
        for (int i = x.length - 1; i >= 0; i--) {
            field.multiply(inverse, slope[i], slope[i]);
            field.multiply(inverse, run[i], inverse);
        }
    }

    /** x' = s² − x − otherX and y' = s·(x − x') − y. */
    private void advance(int i, long[] otherX) {
        long[] next = run[i];
        field.square(slope[i], next);
        field.subtract(next, x[i], next);
        field.subtract(next, otherX, next);
        field.reduce(next);
        field.subtract(x[i], next, scratch);
        field.multiply(scratch, slope[i], scratch);
        field.subtract(scratch, y[i], y[i]);
        field.reduce(y[i]);
        run[i] = x[i];
        x[i] = next;
    }
}
