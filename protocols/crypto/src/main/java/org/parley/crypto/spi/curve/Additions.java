package org.parley.crypto.spi.curve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Independent affine additions that share one inversion, by Montgomery's trick. Each then costs six field products, and
 * a doubling seven. Not for use by several threads.
 */
final class Additions {
    /** Enough to make the inversion negligible, and few enough to stay in the cache. */
    private static final int CAPACITY = 512;

    private final Curve curve;
    private final Field field;
    private final int limbs;
    private final List<Pending> queue = new ArrayList<>();
    private int size;

    /** One addition whose slope, rise / run, waits for the inverse of its run. */
    private static final class Pending {
        final long[] rise;
        final long[] run;
        final long[] runsSoFar;
        Point left = Point.INFINITY;
        Point right = Point.INFINITY;
        Point[] target = {};
        int index;

        Pending(int limbs) {
            rise = new long[limbs];
            run = new long[limbs];
            runsSoFar = new long[limbs];
        }
    }

    Additions(Curve curve) {
        this.curve = curve;
        this.field = curve.field;
        this.limbs = field.limbs();
    }

    /** Sets {@code target[index]} to {@code left + right}, at the latest by the next {@link #flush}. */
    void set(Point[] target, int index, Point left, Point right) {
        if (left.isInfinity() || right.isInfinity()) {
            target[index] = left.isInfinity() ? right : left;
            return;
        }
        if (size == queue.size()) {
            queue.add(new Pending(limbs));
        }
        Pending next = queue.get(size);
        if (left.x[0] != right.x[0] || !Arrays.equals(left.x, right.x)) {
            field.subtract(right.y, left.y, next.rise);
            field.subtract(right.x, left.x, next.run);
        } else if (Arrays.equals(left.y, right.y)) {
            tangent(left, next);
        } else {
            target[index] = Point.INFINITY;
            return;
        }
        if (size == 0) {
            System.arraycopy(next.run, 0, next.runsSoFar, 0, limbs);
        } else {
            field.multiply(queue.get(size - 1).runsSoFar, next.run, next.runsSoFar);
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
        long[] slope = new long[limbs];
        long[] inverse = curve.invert(queue.get(size - 1).runsSoFar);
        for (int i = size - 1; i > 0; i--) {
            field.multiply(inverse, queue.get(i - 1).runsSoFar, slope);
            field.multiply(inverse, queue.get(i).run, inverse);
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

    /** The slope (3x² + a) / 2y. The group's order is odd, so y is not 0. */
    private void tangent(Point point, Pending into) {
        field.square(point.x, into.run);
        field.add(into.run, into.run, into.rise);
        field.add(into.rise, into.run, into.rise);
        if (curve.hasLinearTerm) {
            field.add(into.rise, curve.a, into.rise);
        }
        field.add(point.y, point.y, into.run);
    }

    /** x = s² − x₁ − x₂ and y = s·(x₁ − x) − y₁. {@code slope} comes in as 1 / run. */
    private void complete(Pending sum, long[] slope) {
        long[] x = new long[limbs];
        long[] y = new long[limbs];
        field.multiply(slope, sum.rise, slope);
        field.square(slope, x);
        field.subtract(x, sum.left.x, x);
        field.subtract(x, sum.right.x, x);
        field.reduce(x);
        field.subtract(sum.left.x, x, y);
        field.multiply(y, slope, y);
        field.subtract(y, sum.left.y, y);
        field.reduce(y);
        sum.target[sum.index] = new Point(x, y);
    }
}
