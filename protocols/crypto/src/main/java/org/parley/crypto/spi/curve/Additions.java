package org.parley.crypto.spi.curve;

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
    private final Field field;
    private final int words;
    private final int[] wide;
    private final List<Pending> queue = new ArrayList<>();
    private int size;

    /** One addition whose slope, rise / run, waits for the inverse of its run. */
    private static final class Pending {
        final int[] rise;
        final int[] run;
        final int[] runsSoFar;
        Point left = Point.INFINITY;
        Point right = Point.INFINITY;
        Point[] target = {};
        int index;

        Pending(int words) {
            rise = new int[words];
            run = new int[words];
            runsSoFar = new int[words];
        }
    }

    Additions(Curve curve) {
        this.curve = curve;
        this.field = curve.field;
        this.words = curve.prime.length;
        this.wide = new int[2 * words];
    }

    /** Sets {@code target[index]} to {@code left + right}, at the latest by the next {@link #flush}. */
    void set(Point[] target, int index, Point left, Point right) {
        if (left.isInfinity() || right.isInfinity()) {
            target[index] = left.isInfinity() ? right : left;
            return;
        }
        if (size == queue.size()) {
            queue.add(new Pending(words));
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
            System.arraycopy(next.run, 0, next.runsSoFar, 0, words);
        } else {
            field.multiply(queue.get(size - 1).runsSoFar, next.run, next.runsSoFar, wide);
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
        int[] inverse = new int[words];
        int[] slope = new int[words];
        Mod.checkedModOddInverseVar(curve.prime, queue.get(size - 1).runsSoFar, inverse);
        for (int i = size - 1; i > 0; i--) {
            field.multiply(inverse, queue.get(i - 1).runsSoFar, slope, wide);
            field.multiply(inverse, queue.get(i).run, inverse, wide);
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
        field.square(point.x, into.run, wide);
        field.add(into.run, into.run, into.rise);
        field.add(into.rise, into.run, into.rise);
        if (curve.hasLinearTerm) {
            field.add(into.rise, curve.a, into.rise);
        }
        field.add(point.y, point.y, into.run);
    }

    /** x = s² − x₁ − x₂ and y = s·(x₁ − x) − y₁. {@code slope} comes in as 1 / run. */
    private void complete(Pending sum, int[] slope) {
        int[] x = new int[words];
        int[] y = new int[words];
        field.multiply(slope, sum.rise, slope, wide);
        field.square(slope, x, wide);
        field.subtract(x, sum.left.x, x);
        field.subtract(x, sum.right.x, x);
        field.subtract(sum.left.x, x, y);
        field.multiply(y, slope, y, wide);
        field.subtract(y, sum.left.y, y);
        sum.target[sum.index] = new Point(x, y);
    }
}
