package org.parley.crypto.internal.curve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.math.raw.Mod;

/**
 * Independent affine additions that share one inversion, by Montgomery's trick. Each then costs six field products, and
 * a doubling seven. Not for use by several threads.
 */
final class Additions {
    /** Enough to make the inversion negligible, and few enough to stay in the cache. */
    private static final int CAPACITY = 512;

    private final Curve curve;
    private final int[] wide;
    private final Register first;
    private final Register second;
    private final Register slope;
    private final Register inverse;
    private final List<Pending> queue = new ArrayList<>();
    private int size;

    /** One addition whose slope, rise / run, waits for the inverse of its run. */
    private final class Pending {
        final Register rise = register();
        final Register run = register();
        final Register runsSoFar = register();
        Point left = Point.INFINITY;
        Point right = Point.INFINITY;
        Point[] target = {};
        int index;
    }

    Additions(Curve curve) {
        this.curve = curve;
        this.wide = new int[2 * curve.prime.length];
        this.first = register();
        this.second = register();
        this.slope = register();
        this.inverse = register();
    }

    /** Sets {@code target[index]} to {@code left + right}, at the latest by the next {@link #flush}. */
    void set(Point[] target, int index, Point left, Point right) {
        if (left.isInfinity() || right.isInfinity()) {
            target[index] = left.isInfinity() ? right : left;
            return;
        }
        if (size == queue.size()) {
            queue.add(new Pending());
        }
        Pending next = queue.get(size);
        if (left.x[0] != right.x[0] || !Arrays.equals(left.x, right.x)) {
            subtract(right.y, left.y, next.rise);
            subtract(right.x, left.x, next.run);
        } else if (Arrays.equals(left.y, right.y)) {
            tangent(left, next);
        } else {
            target[index] = Point.INFINITY;
            return;
        }
        if (size == 0) {
            next.runsSoFar.load(next.run.words());
        } else {
            next.runsSoFar.setProduct(queue.get(size - 1).runsSoFar, next.run);
        }
        next.left = left;
        next.right = right;
        next.target = target;
        next.index = index;
        if (++size == CAPACITY) {
            flush();
        }
    }

    /** Completes every addition that was asked for. */
    void flush() {
        if (size == 0) {
            return;
        }
        int[] inverted = new int[curve.prime.length];
        Mod.checkedModOddInverseVar(curve.prime, queue.get(size - 1).runsSoFar.words(), inverted);
        inverse.load(inverted);
        for (int i = size - 1; i > 0; i--) {
            slope.setProduct(inverse, queue.get(i - 1).runsSoFar);
            inverse.setProduct(inverse, queue.get(i).run);
            complete(queue.get(i), slope);
        }
        complete(queue.get(0), inverse);
        size = 0;
    }

    /** Replaces the first point of each row by the row's sum, and spoils the others. */
    void sumRows(Point[][] rows) {
        int longest = Arrays.stream(rows).mapToInt(row -> row.length).max().orElse(0);
        for (int stride = 1; stride < longest; stride *= 2) {
            for (Point[] row : rows) {
                for (int i = 0; i + stride < row.length; i += 2 * stride) {
                    set(row, i, row[i], row[i + stride]);
                }
            }
            flush();
        }
    }

    private Register register() {
        return curve.field == Field.SECP256K1 ? new Limbs() : new Words(curve.field, wide);
    }

    private void subtract(int[] left, int[] right, Register into) {
        into.load(left);
        first.load(right);
        into.setDifference(into, first);
    }

    /** The slope (3x² + a) / 2y. The group's order is odd, so y is not 0. */
    private void tangent(Point point, Pending into) {
        first.load(point.x);
        first.setSquare(first);
        into.rise.setSum(first, first);
        into.rise.setSum(into.rise, first);
        if (curve.hasLinearTerm) {
            first.load(curve.a);
            into.rise.setSum(into.rise, first);
        }
        first.load(point.y);
        into.run.setSum(first, first);
    }

    /** x = s² − x₁ − x₂ and y = s·(x₁ − x) − y₁. */
    private void complete(Pending sum, Register overRun) {
        slope.setProduct(overRun, sum.rise);
        first.setSquare(slope);
        second.load(sum.right.x);
        first.setDifference(first, second);
        second.load(sum.left.x);
        first.setDifference(first, second);
        int[] x = first.words();
        first.setDifference(second, first);
        first.setProduct(first, slope);
        second.load(sum.left.y);
        first.setDifference(first, second);
        sum.target[sum.index] = new Point(x, first.words());
    }
}
