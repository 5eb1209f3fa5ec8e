package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.FixedBase;
import org.parley.crypto.spi.curve.Multiples;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.internal.StateHeader.Holder;
import org.parley.tally.spi.Tally.Parallel;

/**
 * The second visit: blinds every row, mask ← mask + ρ·gate and gate ← σ·gate, and takes one step towards decrypting it.
 * Blinding is linear, so each column of the sheet undergoes it alone. An instance draws its own scalars and serves once.
 */
public final class Finishing {
    private static final int CELLS_PER_TASK = 256;
    /** From this many columns on, a column makes a task, so that few tables are in memory at once. */
    private static final int MANY_COLUMNS = 32;

    private final GatesAndMasks sheet;
    private final Parallel parallel;
    private final int height;
    private final int width;
    /** For each row σ, then each mask's ρ. */
    private final List<List<BigInteger>> blinds;

    public Finishing(TallyTerms terms, StateHeader header, GatesAndMasks sheet, Parallel parallel) {
        this.sheet = sheet;
        this.parallel = parallel;
        this.height = terms.ladder(header.answered(), header.required()).winningScores();
        this.width = terms.rowWidth();
        this.blinds = Lists.tabulate(height, row -> CURVE.randomScalars(width));
    }

    /** The body without the layer {@code secret}, freshly encrypted under the key that remains. */
    public List<byte[]> removeLayer(BigInteger secret, Point remaining) {
        FixedBase key = new FixedBase(CURVE, remaining).expecting(height * width);
        int parts = parts();
        List<List<byte[]>> pairs = parallel.map(parts, part -> {
            Span rows = Span.part(part, parts, height);
            List<Point> a = sheet.cells(GatesAndMasks.A, rows);
            List<Point> b = Points.subtract(sheet.cells(GatesAndMasks.B, rows), CURVE.multiply(a, secret));
            List<BigInteger> randomness = CURVE.randomScalars(a.size());
            return List.of(
                    Points.encode(refresh(a, rows, CURVE.generator(), randomness)),
                    Points.encode(refresh(b, rows, key, randomness)));
        });
        return Lists.tabulate(2 * parts, i -> pairs.get(i % parts).get(i / parts));
    }

    /**
     * The body with one more column, {@code share}·A. An earlier share's column is re-randomised with its holder's key,
     * and so stays that share times the new A.
     */
    public List<byte[]> appendShare(BigInteger share, StateHeader header) {
        List<Point> keys = new ArrayList<>(List.of(Points.G, header.key()));
        keys.addAll(Lists.map(header.shares(), Holder::key));
        List<BigInteger> randomness = CURVE.randomScalars(height * width);
        int parts = Math.min(parts(), Math.max(1, MANY_COLUMNS / keys.size()));
        List<List<byte[]>> done = parallel.map(keys.size() * parts, task -> {
            int column = task / parts;
            Span rows = Span.part(task % parts, parts, height);
            FixedBase key = column == GatesAndMasks.A ? CURVE.generator() : new FixedBase(CURVE, keys.get(column));
            List<Point> cells = refresh(
                    sheet.cells(column, rows), rows, key, randomness.subList(rows.from() * width, rows.to() * width));
            return column == GatesAndMasks.A
                    ? List.of(Points.encode(cells), Points.encode(CURVE.multiply(cells, share)))
                    : List.of(Points.encode(cells));
        });
        List<byte[]> body = new ArrayList<>(Lists.map(done, results -> results.get(0)));
        body.addAll(Lists.map(done.subList(0, parts), results -> results.get(1)));
        return body;
    }

    /**
     * The last finisher's body: each blinded plaintext plus 1, times G. A ciphertext's pad is {@code ofA}·A plus each
     * share's column times its weight. B and the pad are blinded apart, since blinding zeros would be telltale quick.
     */
    public List<byte[]> open(BigInteger ofA, List<BigInteger> ofShares) {
        int parts = Math.min(height, parts() * (1 + ofShares.size() / MANY_COLUMNS));
        return parallel.map(parts, part -> {
            Span rows = Span.part(part, parts, height);
            List<List<Term<Point>>> pads =
                    Lists.map(sheet.cells(GatesAndMasks.A, rows), a -> new ArrayList<>(List.of(new Term<>(ofA, a))));
            for (int share = 0; share < ofShares.size(); share++) {
                List<Point> cells = sheet.cells(GatesAndMasks.SHARES + share, rows);
                for (int i = 0; i < cells.size(); i++) {
                    pads.get(i).add(new Term<>(ofShares.get(share), cells.get(i)));
                }
            }
            List<Point> b = CURVE.add(
                    blind(sheet.cells(GatesAndMasks.B, rows), rows), Collections.nCopies(pads.size(), Points.G));
            return Points.encode(Points.subtract(b, blind(CURVE.combine(pads), rows)));
        });
    }

    private int parts() {
        return Math.max(1, Math.min(height, height * width / CELLS_PER_TASK));
    }

    private List<Point> refresh(List<Point> cells, Span rows, FixedBase key, List<BigInteger> randomness) {
        return CURVE.add(blind(cells, rows), key.multiply(randomness));
    }

    private List<Point> blind(List<Point> cells, Span rows) {
        List<Point> gates = Lists.tabulate(rows.size(), row -> cells.get(row * width));
        List<Point> masks = Lists.tabulate(cells.size(), i -> i % width == 0 ? Point.INFINITY : cells.get(i));
        return CURVE.add(masks, Multiples.of(CURVE, gates, blinds.subList(rows.from(), rows.to())));
    }
}
