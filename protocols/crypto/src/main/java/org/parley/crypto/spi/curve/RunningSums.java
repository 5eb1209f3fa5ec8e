package org.parley.crypto.spi.curve;

import java.util.Arrays;

/**
 * Sums that start at ∞ and are updated in place, so that a step allocates nothing. Steps wait to share one inversion, so
 * each sum may take only one between two calls of {@link #flush}. Not for use by several threads.
 */
final class RunningSums {
    private static final int MAX_WAITING = 512;

    private final Curve curve;
    private final Field field;
    private final long[] zero;

    /** Of no length for ∞. */
    private final long[][] x;

    private final long[][] y;

    /** Until it is, a sum shares the coordinates of the point that it was set to. */
    private final boolean[] writable;

    private final int[] waiting;
    private final long[][] otherX;
    private final long[][] rise;
    private final long[][] run;
    private final long[] product;
    private int size;

    RunningSums(Curve curve, int count) {
        this.curve = curve;
        this.field = curve.field;
        this.zero = new long[field.limbs()];
        this.x = new long[count][];
        this.y = new long[count][];
        Arrays.fill(x, Point.INFINITY.x);
        Arrays.fill(y, Point.INFINITY.y);
        this.writable = new boolean[count];
        this.waiting = new int[Math.min(MAX_WAITING, count)];
        this.otherX = new long[waiting.length][];
        this.rise = new long[waiting.length][];
        this.run = new long[waiting.length][];
        this.product = new long[field.limbs()];
    }

    /** Adds the point, or its inverse. */
    void add(int sum, Point point, boolean inverse) {
        if (point.isInfinity()) {
            return;
        }
        if (x[sum].length == 0) {
            set(sum, inverse ? curve.negate(point) : point);
        } else if (x[sum][0] == point.x[0] && Arrays.equals(x[sum], point.x)) {
            if (Arrays.equals(y[sum], point.y) == inverse) {
                set(sum, Point.INFINITY);
            } else {
                twice(sum);
            }
        } else {
            makeRoom();
            field.subtract(x[sum], point.x, run[size]);
            if (inverse) {
                field.add(y[sum], point.y, rise[size]);
            } else {
                field.subtract(y[sum], point.y, rise[size]);
            }
            await(sum, point.x);
        }
    }

    /** Doubles a sum, by the slope (3x² + a) / 2y. The group's order is odd, so y is not 0. */
    void twice(int sum) {
        if (x[sum].length > 0) {
            makeRoom();
            field.square(x[sum], run[size]);
            field.add(run[size], run[size], rise[size]);
            field.add(rise[size], run[size], rise[size]);
            if (curve.hasLinearTerm) {
                field.add(rise[size], curve.a, rise[size]);
            }
            field.add(y[sum], y[sum], run[size]);
            await(sum, x[sum]);
        }
    }

    /** A sum as of the last {@link #flush}. */
    Point get(int sum) {
        writable[sum] = false;
        return x[sum].length == 0 ? Point.INFINITY : new Point(x[sum], y[sum]);
    }

    /** Montgomery's trick: each rise has been multiplied by the runs before it. */
    void flush() {
        if (size == 0) {
            return;
        }
        long[] inverse = curve.invert(product);
        while (size > 0) {
            int sum = waiting[--size];
            long[] slope = rise[size];
            long[] next = run[size];
            field.multiply(slope, inverse, slope);
            field.multiply(inverse, next, inverse);
            field.square(slope, next);
            field.subtract(next, x[sum], next);
            field.subtract(next, otherX[size], next);
            field.reduce(next);
            field.subtract(x[sum], next, product);
            field.multiply(product, slope, product);
            long[] before = y[sum];
            if (!writable[sum]) {
                x[sum] = zero.clone();
                y[sum] = zero.clone();
                writable[sum] = true;
            }
            field.subtract(product, before, y[sum]);
            field.reduce(y[sum]);
            System.arraycopy(next, 0, x[sum], 0, next.length);
        }
    }

    private void set(int sum, Point point) {
        x[sum] = point.x;
        y[sum] = point.y;
        writable[sum] = false;
    }

    private void makeRoom() {
        if (run[size] == null) {
            run[size] = zero.clone();
            rise[size] = zero.clone();
        }
    }

    private void await(int sum, long[] other) {
        if (size == 0) {
            System.arraycopy(run[0], 0, product, 0, product.length);
        } else {
            field.multiply(rise[size], product, rise[size]);
            field.multiply(product, run[size], product);
        }
        otherX[size] = other;
        waiting[size] = sum;
        if (++size == waiting.length) {
            flush();
        }
    }
}
