package org.parley.crypto.spi.curve;

import java.math.BigInteger;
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

    /** Wider windows would save few additions, and their buckets would not stay in the cache. */
    private static final int MAX_WIDTH = 11;

    private final Curve curve;
    private final Additions additions;
    private final int width;
    private final int windows;
    /** For each window, one for each digit's magnitude from 0 up. */
    private final Buckets buckets;

    private Pippenger(Curve curve, long halves) {
        this.curve = curve;
        this.additions = new Additions(curve);
        int best = 2;
        for (int wider = best + 1; wider <= MAX_WIDTH; wider++) {
            best = cost(curve, halves, wider) < cost(curve, halves, best) ? wider : best;
        }
        this.width = best;
        this.windows = curve.splitBits() / width + 1;
        this.buckets = new Buckets(curve, windows * bucketsPerWindow());
    }

    static Point sum(Curve curve, List<Term<Point>> terms) {
        Pippenger work = new Pippenger(curve, 2L * terms.size());
        for (Term<Point> term : terms) {
            Point point = term.value();
            if (!point.isInfinity()) {
                BigInteger[] split = curve.split(term.weight());
                Point inverse = curve.negate(point);
                work.add(split[0], point, inverse);
                if (split[1].signum() != 0) {
                    Point twisted = curve.twist(point);
                    work.add(split[1], twisted, new Point(twisted.x, inverse.y));
                }
            }
        }
        return work.total();
    }

    /** A bucket's first point is free, and weighing it takes two slower additions. A half's top two bits are rarely set. */
    private static long cost(Curve curve, long halves, int width) {
        return ((curve.splitBits() - 2L) / width + 1) * (halves + (1 << width));
    }

    private int bucketsPerWindow() {
        return (1 << (width - 1)) + 1;
    }

    private void add(BigInteger scalar, Point point, Point inverse) {
        int[] words = Nat.fromBigInteger(curve.splitBits() + 2 * Integer.SIZE, scalar.abs());
        int carry = 0;
        for (int window = 0; window < windows; window++) {
            int digit = Digits.window(words, window * width, width) + carry;
            carry = digit > 1 << (width - 1) ? 1 : 0;
            digit -= carry << width;
            if (digit != 0) {
                buckets.add(
                        window * bucketsPerWindow() + Math.abs(digit), digit * scalar.signum() > 0 ? point : inverse);
            }
        }
    }

    private Point total() {
        Point[] all = totals(buckets.contents());
        Point[][] byWindow = new Point[windows][];
        Arrays.setAll(
                byWindow,
                window -> Arrays.copyOfRange(all, window * bucketsPerWindow(), (window + 1) * bucketsPerWindow()));
        return curve.fold(columns(byWindow));
    }

    /**
     * For each bit position, the sum of the buckets whose digit has that bit. The odd buckets give the lowest bit, and adding
     * neighbours halves the digits; unlike a running sum, these additions are independent.
     */
    private Point[] columns(Point[][] byWindow) {
        Point[][] rows = new Point[windows * width][];
        for (int bit = 0; bit < width; bit++) {
            for (int window = 0; window < windows; window++) {
                Point[] old = byWindow[window];
                Point[] odd = new Point[old.length / 2];
                Point[] halved = new Point[(old.length + 1) / 2];
                halved[halved.length - 1] = old[old.length - 1];
                for (int i = 0; i < odd.length; i++) {
                    odd[i] = old[2 * i + 1];
                    additions.set(halved, i, old[2 * i], odd[i]);
                }
                rows[window * width + bit] = odd;
                byWindow[window] = halved;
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
