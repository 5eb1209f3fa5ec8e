package org.parley.crypto.spi.curve;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Digits;
import org.parley.crypto.spi.Lists;

/**
 * Many multi-scalar multiplications at once. Each digit of each scalar adds a table entry to the column of its bit
 * position; Horner's rule then folds a sum's columns, so its terms share one chain of doublings.
 */
final class Straus {
    /** How many sums go through Horner's rule in step. */
    private static final int LANES = 256;
    /** Bounds the memory for tables. */
    private static final int TERMS_AT_ONCE = 1 << 14;
    /** With fewer sums, an inversion for each doubling costs more than Jacobian coordinates do. */
    private static final int FEWEST_AFFINE_LANES = 10;

    private final Curve curve;
    private final Additions additions;
    private final int positions;

    Straus(Curve curve) {
        this.curve = curve;
        this.positions = curve.splitBits() + 1;
        this.additions = new Additions(curve);
    }

    List<Point> combine(List<List<Term<Point>>> sums) {
        List<Point> values = new ArrayList<>(sums.size());
        for (int from = 0; from < sums.size(); from += LANES) {
            List<List<Term<Point>>> lanes = sums.subList(from, Math.min(sums.size(), from + LANES));
            RunningSums columns = new RunningSums(curve, lanes.size() * positions);
            int longest = lanes.stream().mapToInt(List::size).max().orElse(0);
            int slice = TERMS_AT_ONCE / lanes.size();
            for (int start = 0; start < longest; start += slice) {
                int first = start;
                addToColumns(
                        Lists.map(
                                lanes,
                                sum -> sum.subList(Math.min(first, sum.size()), Math.min(first + slice, sum.size()))),
                        columns);
            }
            values.addAll(
                    lanes.size() < FEWEST_AFFINE_LANES
                            ? Lists.tabulate(lanes.size(), lane -> foldAlone(columns, lane))
                            : foldInStep(columns, lanes.size()));
        }
        return values;
    }

    private void addToColumns(List<List<Term<Point>>> sums, RunningSums columns) {
        IdentityHashMap<BigInteger, BigInteger[]> halves = new IdentityHashMap<>();
        IdentityHashMap<Point, Table> tables = new IdentityHashMap<>();
        long bits = 0;
        int longest = 0;
        for (List<Term<Point>> sum : sums) {
            longest = Math.max(longest, sum.size());
            for (Term<Point> term : sum) {
                BigInteger[] split = halves.computeIfAbsent(term.weight(), curve::split);
                bits += split[0].bitLength() + split[1].bitLength();
                tables.computeIfAbsent(term.value(), Table::new);
            }
        }
        int width = Digits.bestWidth(tables.size(), bits, 1) + 1;
        fill(new ArrayList<>(tables.values()), 1 << (width - 2));

        for (int half = 0; half < 2; half++) {
            int part = half;
            IdentityHashMap<BigInteger, Digits> recoded = new IdentityHashMap<>();
            halves.forEach((weight, split) -> recoded.put(weight, Digits.signed(split[part], width)));
            for (int i = 0; i < longest; i++) {
                for (int lane = 0; lane < sums.size(); lane++) {
                    if (i < sums.get(lane).size()) {
                        Term<Point> term = sums.get(lane).get(i);
                        addDigits(
                                requireNonNull(recoded.get(term.weight())),
                                requireNonNull(tables.get(term.value())),
                                half == 1,
                                columns,
                                lane);
                    }
                }
                columns.flush();
            }
        }
    }

    private void addDigits(Digits digits, Table table, boolean twisted, RunningSums columns, int lane) {
        for (int i = 0; i < digits.count(); i++) {
            columns.add(
                    lane * positions + digits.position(i),
                    table.entry(Math.abs(digits.value(i)) / 2, twisted),
                    digits.value(i) < 0);
        }
    }

    private void fill(List<Table> tables, int entries) {
        Point[] doubles = new Point[tables.size()];
        for (int i = 0; i < doubles.length; i++) {
            Table table = tables.get(i);
            table.odd = Arrays.copyOf(table.odd, entries);
            table.twisted = new Point[entries];
            if (entries > 1) {
                additions.set(doubles, i, table.odd[0], table.odd[0]);
            }
        }
        additions.flush();
        for (int entry = 1; entry < entries; entry++) {
            for (int i = 0; i < doubles.length; i++) {
                Point[] odd = tables.get(i).odd;
                additions.set(odd, entry, odd[entry - 1], doubles[i]);
            }
            additions.flush();
        }
    }

    private Point foldAlone(RunningSums columns, int lane) {
        return curve.fold(IntStream.range(0, positions)
                .mapToObj(i -> columns.get(lane * positions + i))
                .toArray(Point[]::new));
    }

    private List<Point> foldInStep(RunningSums columns, int lanes) {
        RunningSums sums = new RunningSums(curve, lanes);
        for (int position = positions - 1; position >= 0; position--) {
            for (int lane = 0; lane < lanes; lane++) {
                sums.twice(lane);
            }
            sums.flush();
            for (int lane = 0; lane < lanes; lane++) {
                sums.add(lane, columns.get(lane * positions + position), false);
            }
            sums.flush();
        }
        return Lists.tabulate(lanes, sums::get);
    }

    /** P, 3P, 5P, …, and their images under φ as far as they have been asked for. */
    private final class Table {
        Point[] odd;
        Point[] twisted = {};

        Table(Point base) {
            odd = new Point[] {base};
        }

        Point entry(int index, boolean twist) {
            if (twist && twisted[index] == null) {
                twisted[index] = curve.twist(odd[index]);
            }
            return twist ? twisted[index] : odd[index];
        }
    }
}
