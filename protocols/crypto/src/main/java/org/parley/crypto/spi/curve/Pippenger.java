package org.parley.crypto.spi.curve;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.math.raw.Nat;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Digits;

/**
 * One long sum of multiples, by Pippenger's method. For each window of the scalars' bits, a point goes into the bucket of
 * its signed digit, so it costs one addition for each window and needs no table.
 */
final class Pippenger {
    /** Below this, {@link Straus} is as quick. */
    static final int FEWEST_TERMS = 64;

    /** Bounds the memory. */
    private static final int TERMS_AT_ONCE = 1 << 15;

    private static final int MAX_WIDTH = 13;

    private final Curve curve;
    private final Additions additions;
    private final List<Half> halves = new ArrayList<>();

    /** A point and its inverse, with the magnitude of one half of a split scalar. */
    private record Half(Point point, Point inverse, Magnitude scalar) {}

    /** Hands out a number's signed digits, from the lowest up. */
    private static final class Magnitude {
        private final int[] words;
        private int carry;

        Magnitude(int[] words) {
            this.words = words;
        }

        int nextDigit(int position, int width) {
            int digit = Digits.window(words, position, width) + carry;
            carry = digit > 1 << (width - 1) ? 1 : 0;
            return digit - (carry << width);
        }
    }

    private Pippenger(Curve curve, List<Term<Point>> terms) {
        this.curve = curve;
        this.additions = new Additions(curve);
        for (Term<Point> term : terms) {
            if (!term.value().isInfinity()) {
                BigInteger[] split = curve.split(term.weight());
                Point inverse = curve.negate(term.value());
                add(split[0], term.value(), inverse);
                if (split[1].signum() != 0) {
                    Point twisted = curve.twist(term.value());
                    add(split[1], twisted, new Point(twisted.x, inverse.y));
                }
            }
        }
    }

    static Point sum(Curve curve, List<Term<Point>> terms) {
        int parts = terms.size() / TERMS_AT_ONCE + 1;
        List<Point> sums = new ArrayList<>();
        for (long part = 0; part < parts; part++) {
            sums.add(new Pippenger(curve, terms.subList((int) (part * terms.size() / parts), (int)
                            ((part + 1) * terms.size() / parts)))
                    .sum());
        }
        return curve.sum(List.of(sums)).get(0);
    }

    private void add(BigInteger scalar, Point point, Point inverse) {
        if (scalar.signum() != 0) {
            Magnitude magnitude = new Magnitude(Nat.fromBigInteger(curve.splitBits() + 2 * Integer.SIZE, scalar.abs()));
            halves.add(scalar.signum() > 0 ? new Half(point, inverse, magnitude) : new Half(inverse, point, magnitude));
        }
    }

    private Point sum() {
        int width = 2;
        for (int wider = width + 1; wider <= MAX_WIDTH; wider++) {
            width = cost(wider) < cost(width) ? wider : width;
        }
        Point[][] buckets = new Point[curve.splitBits() / width + 1][];
        for (int window = 0; window < buckets.length; window++) {
            buckets[window] = fill(window * width, width);
        }
        return curve.fold(columns(buckets, width));
    }

    /** A bucket's first point is free, and weighing it takes two additions. The top two bits are rarely set. */
    private long cost(int width) {
        return ((curve.splitBits() - 2L) / width + 1) * (halves.size() + (1 << (width - 1)));
    }

    /** Entry d is the sum of the points whose digit is ±d. */
    private Point[] fill(int position, int width) {
        int[] digits = new int[halves.size()];
        int[] counts = new int[(1 << (width - 1)) + 1];
        for (int i = 0; i < digits.length; i++) {
            digits[i] = halves.get(i).scalar().nextDigit(position, width);
            counts[Math.abs(digits[i])]++;
        }
        Point[][] rows = new Point[counts.length][];
        Arrays.setAll(rows, bucket -> new Point[bucket == 0 ? 0 : counts[bucket]]);
        for (int i = 0; i < digits.length; i++) {
            int bucket = Math.abs(digits[i]);
            if (bucket != 0) {
                rows[bucket][--counts[bucket]] =
                        digits[i] > 0 ? halves.get(i).point() : halves.get(i).inverse();
            }
        }
        return totals(rows);
    }

    /**
     * For each bit position, the sum of the buckets whose digit has that bit. The odd buckets give the lowest bit, and adding
     * neighbours halves the digits; unlike a running sum, these additions are independent.
     */
    private Point[] columns(Point[][] buckets, int width) {
        Point[][] rows = new Point[buckets.length * width][];
        for (int bit = 0; bit < width; bit++) {
            for (int window = 0; window < buckets.length; window++) {
                Point[] old = buckets[window];
                Point[] odd = new Point[old.length / 2];
                Point[] halved = new Point[(old.length + 1) / 2];
                halved[halved.length - 1] = old[old.length - 1];
                for (int i = 0; i < odd.length; i++) {
                    odd[i] = old[2 * i + 1];
                    additions.set(halved, i, old[2 * i], odd[i]);
                }
                rows[window * width + bit] = odd;
                buckets[window] = halved;
            }
            additions.flush();
        }
        return totals(rows);
    }

    private Point[] totals(Point[][] rows) {
        additions.sumRows(rows);
        Point[] totals = new Point[rows.length];
        Arrays.setAll(totals, i -> rows[i].length == 0 ? Point.INFINITY : rows[i][0]);
        return totals;
    }
}
