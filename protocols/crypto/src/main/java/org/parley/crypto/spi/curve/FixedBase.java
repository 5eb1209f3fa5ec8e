package org.parley.crypto.spi.curve;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.raw.Nat;
import org.parley.crypto.spi.Digits;
import org.parley.crypto.spi.Lists;

/**
 * A point that many scalars multiply, at the price of a few dozen additions each and no doubling. Its table widens as the
 * work done so far comes to justify it. Any number of threads may use it at once.
 */
public final class FixedBase {
    /** On secp256k1 this is 22 additions for each scalar, from a table of 2 MB. */
    private static final int MAX_WIDTH = 12;

    private static final int SCALARS_AT_ONCE = 256;

    /** With fewer scalars, an inversion for each row of the table costs more than adding the rows pairwise. */
    private static final int FEWEST_IN_STEP = 32;

    private final Curve curve;
    private final Point base;
    private long uses;
    private int width;
    /** A row holds x and y of d · 2^(width · row) · base for d from 1 to 2^(width − 1), side by side, so that one is fetched at once. */
    private long[][] table = {};

    public FixedBase(Curve curve, Point base) {
        this.curve = curve;
        this.base = base;
    }

    public Point point() {
        return base;
    }

    /** Builds at once the table that suits this many scalars, for a caller who will bring them in small batches. */
    public synchronized FixedBase expecting(int scalars) {
        tableFor(scalars);
        uses -= scalars;
        return this;
    }

    /** The base times each scalar. */
    public List<Point> multiply(List<BigInteger> scalars) {
        long[][] rows = tableFor(scalars.size());
        List<Point> plain = new ArrayList<>();
        List<Point> twisted = new ArrayList<>();
        for (int from = 0; from < scalars.size(); from += SCALARS_AT_ONCE) {
            int[][] digits = scalars.subList(from, Math.min(scalars.size(), from + SCALARS_AT_ONCE)).stream()
                    .flatMap(scalar -> Arrays.stream(curve.split(scalar)))
                    .map(half -> digits(rows, half))
                    .toArray(int[][]::new);
            List<Point> halves =
                    digits.length < 2 * FEWEST_IN_STEP ? sumPairwise(rows, digits) : sumInStep(rows, digits);
            for (int i = 0; i < digits.length; i += 2) {
                plain.add(halves.get(i));
                twisted.add(curve.twist(halves.get(i + 1)));
            }
        }
        return curve.add(plain, twisted);
    }

    private List<Point> sumInStep(long[][] rows, int[][] digits) {
        RunningSums sums = new RunningSums(curve, digits.length);
        Point[] entries = new Point[digits.length];
        for (int row = 0; row < rows.length; row++) {
            // Fetched in a loop of their own, the entries miss the cache together rather than one after another.
            for (int i = 0; i < digits.length; i++) {
                entries[i] = magnitude(rows[row], digits[i][row]);
            }
            for (int i = 0; i < digits.length; i++) {
                sums.add(i, entries[i], digits[i][row] < 0);
            }
            sums.flush();
        }
        return Lists.tabulate(digits.length, sums::get);
    }

    private List<Point> sumPairwise(long[][] rows, int[][] digits) {
        return curve.sum(Lists.tabulate(
                digits.length,
                i -> Lists.tabulate(rows.length, row -> {
                    Point entry = magnitude(rows[row], digits[i][row]);
                    return digits[i][row] < 0 ? curve.negate(entry) : entry;
                })));
    }

    private Point magnitude(long[] row, int digit) {
        int limbs = curve.field.limbs();
        int y = (2 * Math.abs(digit) - 1) * limbs;
        return digit == 0 || base.isInfinity()
                ? Point.INFINITY
                : new Point(Arrays.copyOfRange(row, y - limbs, y), Arrays.copyOfRange(row, y, y + limbs));
    }

    /** One signed digit for each row. */
    private int[] digits(long[][] rows, BigInteger scalar) {
        int half = rows[0].length / (2 * curve.field.limbs());
        int bits = Integer.numberOfTrailingZeros(half) + 1;
        int[] words = Nat.fromBigInteger(rows.length * bits + 2 * Integer.SIZE, scalar.abs());
        int[] digits = new int[rows.length];
        int carry = 0;
        for (int row = 0; row < rows.length; row++) {
            int digit = Digits.window(words, row * bits, bits) + carry;
            carry = digit > half ? 1 : 0;
            digits[row] = scalar.signum() * (digit - (carry << bits));
        }
        return digits;
    }

    private synchronized long[][] tableFor(int scalars) {
        uses += scalars;
        int best = Math.max(width, 3);
        for (int wider = best + 1; wider <= MAX_WIDTH; wider++) {
            if (additionsAt(wider) < additionsAt(best)) {
                best = wider;
            }
        }
        if (best != width) {
            width = best;
            table = Arrays.stream(build()).map(this::sideBySide).toArray(long[][]::new);
        }
        return table;
    }

    /** To build the table, unless it is the present one, and to serve as many scalars again as have come so far. */
    private long additionsAt(int bits) {
        return rowsAt(bits) * ((bits == width ? 0 : 1L << (bits - 1)) + 2 * uses);
    }

    private int rowsAt(int bits) {
        return curve.splitBits() / bits + 1;
    }

    private long[] sideBySide(Point[] row) {
        int limbs = curve.field.limbs();
        long[] coordinates = new long[2 * limbs * row.length];
        for (int i = 0; i < row.length; i++) {
            System.arraycopy(row[i].x, 0, coordinates, 2 * i * limbs, row[i].x.length);
            System.arraycopy(row[i].y, 0, coordinates, (2 * i + 1) * limbs, row[i].y.length);
        }
        return coordinates;
    }

    private Point[][] build() {
        Point[][] rows = new Point[rowsAt(width)][1 << (width - 1)];
        ECPoint power = curve.toReference(base);
        ECPoint[] powers = new ECPoint[rows.length];
        for (int row = 0; row < rows.length; row++) {
            powers[row] = power;
            power = power.timesPow2(width);
        }
        power.getCurve().normalizeAll(powers);
        for (int row = 0; row < rows.length; row++) {
            rows[row][0] = curve.fromReference(powers[row]);
        }
        Additions additions = new Additions(curve);
        for (int known = 1; known < rows[0].length; known *= 2) {
            for (Point[] row : rows) {
                for (int i = 0; i < known; i++) {
                    additions.set(row, known + i, row[known - 1], row[i]);
                }
            }
            additions.flush();
        }
        return rows;
    }
}
