package org.parley.crypto.spi.curve;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.parley.crypto.spi.Digits;
import org.parley.crypto.spi.Lists;

/**
 * A few multiples of each of many points, by Yao's method: a point is doubled once for all of its scalars, and each digit
 * adds the current double to the bucket of that digit's value.
 */
public final class Multiples {
    private static final int WIDTH = 5;
    private static final int BUCKETS = 1 << (WIDTH - 2);
    private static final int POINTS_AT_ONCE = 256;

    private final Curve curve;
    private final Additions additions;
    private final Point[] doubles;
    private final List<Product> products = new ArrayList<>();

    /** One scalar times the point {@code doubles[lane]}. Bucket j collects the doubles whose digit is ±(2j + 1). */
    private static final class Product {
        final int lane;
        final Digits[] halves;
        final int[] next = new int[2];
        final Point[] buckets = new Point[BUCKETS];

        Product(int lane, BigInteger[] split) {
            this.lane = lane;
            this.halves = new Digits[] {Digits.signed(split[0], WIDTH), Digits.signed(split[1], WIDTH)};
            Arrays.fill(buckets, Point.INFINITY);
        }
    }

    private Multiples(Curve curve, List<Point> points, List<List<BigInteger>> scalars) {
        this.curve = curve;
        this.additions = new Additions(curve);
        this.doubles = points.toArray(new Point[0]);
        for (int lane = 0; lane < doubles.length; lane++) {
            for (BigInteger scalar : scalars.get(lane)) {
                products.add(new Product(lane, curve.split(scalar)));
            }
        }
    }

    /** The first point times each scalar of the first list, then the second times each of the second, and so on. */
    public static List<Point> of(Curve curve, List<Point> points, List<List<BigInteger>> scalars) {
        List<Point> multiples = new ArrayList<>();
        int batches = (points.size() + POINTS_AT_ONCE - 1) / POINTS_AT_ONCE;
        for (int batch = 0; batch < batches; batch++) {
            int from = (int) ((long) batch * points.size() / batches);
            int to = (int) ((batch + 1L) * points.size() / batches);
            Multiples work = new Multiples(curve, points.subList(from, to), scalars.subList(from, to));
            work.fillBuckets();
            multiples.addAll(work.weighBuckets());
        }
        return multiples;
    }

    private void fillBuckets() {
        for (int position = 0; position <= curve.splitBits(); position++) {
            addDigits(0, position);
            // Both halves of a scalar may have a digit for the same bucket.
            additions.flush();
            addDigits(1, position);
            for (int lane = 0; lane < doubles.length; lane++) {
                additions.set(doubles, lane, doubles[lane], doubles[lane]);
            }
            additions.flush();
        }
    }

    private void addDigits(int half, int position) {
        for (Product product : products) {
            Digits digits = product.halves[half];
            int index = product.next[half];
            if (index < digits.count() && digits.position(index) == position) {
                product.next[half]++;
                int digit = digits.value(index);
                Point point = half == 0 ? doubles[product.lane] : curve.twist(doubles[product.lane]);
                int bucket = Math.abs(digit) / 2;
                additions.set(
                        product.buckets, bucket, product.buckets[bucket], digit < 0 ? curve.negate(point) : point);
            }
        }
    }

    /** Σ (2j + 1)·bucket[j] = S₀ + 2·(S₁ + S₂ + …), where Sⱼ is the sum of the buckets from j on. */
    private List<Point> weighBuckets() {
        for (int j = BUCKETS - 2; j >= 0; j--) {
            for (Product product : products) {
                additions.set(product.buckets, j, product.buckets[j], product.buckets[j + 1]);
            }
            additions.flush();
        }
        List<Point> upper = curve.sum(
                Lists.map(products, product -> Arrays.asList(product.buckets).subList(1, BUCKETS)));
        return curve.add(curve.add(upper, upper), Lists.map(products, product -> product.buckets[0]));
    }
}
