package org.parley.crypto.spi.curve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Running sums of points, which are updated in place so that they stay in the cache. Additions to different sums wait to share
 * one inversion. One to a sum that is waiting already, or that has the same x, is put aside until the end.
 */
final class Buckets {
    private static final int MAX_WAITING = 512;

    private final Curve curve;
    private final Field field;
    private final long[][] x;
    private final long[][] y;
    private final boolean[] filled;
    private final boolean[] busy;
    private final Map<Integer, List<Point>> aside = new HashMap<>();

    private final int[] waiting;
    private final long[][] otherX;
    private final long[][] rise;
    private final long[][] run;
    private final long[] product;
    private int size;

    Buckets(Curve curve, int count) {
        this.curve = curve;
        this.field = curve.field;
        this.x = new long[count][];
        this.y = new long[count][];
        for (int i = 0; i < count; i++) {
            x[i] = new long[field.limbs()];
            y[i] = new long[field.limbs()];
        }
        this.filled = new boolean[count];
        this.busy = new boolean[count];
        this.waiting = new int[Math.min(MAX_WAITING, count / 4 + 1)];
        this.otherX = new long[waiting.length][];
        this.rise = new long[waiting.length][field.limbs()];
        this.run = new long[waiting.length][field.limbs()];
        this.product = new long[field.limbs()];
    }

    /** Adds a point other than ∞. */
    void add(int bucket, Point point) {
        if (!filled[bucket]) {
            filled[bucket] = true;
            System.arraycopy(point.x, 0, x[bucket], 0, product.length);
            System.arraycopy(point.y, 0, y[bucket], 0, product.length);
            return;
        }
        if (busy[bucket] || x[bucket][0] == point.x[0]) {
            aside.computeIfAbsent(bucket, any -> new ArrayList<>()).add(point);
            return;
        }
        field.subtract(point.x, x[bucket], run[size]);
        field.subtract(point.y, y[bucket], rise[size]);
        if (size == 0) {
            System.arraycopy(run[0], 0, product, 0, product.length);
        } else {
            field.multiply(rise[size], product, rise[size]);
            field.multiply(product, run[size], product);
        }
        busy[bucket] = true;
        otherX[size] = point.x;
        waiting[size] = bucket;
        if (++size == waiting.length) {
            flush();
        }
    }

    /** For each bucket, points whose sum is the bucket's. Nothing may be added afterwards. */
    Point[][] contents() {
        flush();
        Point[][] rows = new Point[x.length][];
        Arrays.setAll(rows, bucket -> new Point[] {filled[bucket] ? new Point(x[bucket], y[bucket]) : Point.INFINITY});
        aside.forEach((bucket, points) -> {
            points.add(rows[bucket][0]);
            rows[bucket] = points.toArray(new Point[0]);
        });
        return rows;
    }

    /** Montgomery's trick: each rise has been multiplied by the runs before it. */
    private void flush() {
        if (size == 0) {
            return;
        }
        long[] inverse = curve.invert(product);
        while (size > 0) {
            int bucket = waiting[--size];
            long[] slope = rise[size];
            long[] next = run[size];
            field.multiply(slope, inverse, slope);
            field.multiply(inverse, next, inverse);
            field.square(slope, next);
            field.subtract(next, x[bucket], next);
            field.subtract(next, otherX[size], next);
            field.reduce(next);
            field.subtract(x[bucket], next, product);
            field.multiply(product, slope, product);
            field.subtract(product, y[bucket], y[bucket]);
            field.reduce(y[bucket]);
            System.arraycopy(next, 0, x[bucket], 0, next.length);
            busy[bucket] = false;
        }
    }
}
