package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;

/**
 * The ciphertexts that finishers work on. Each score that can win has a row: its gate, then its masks. The columns hold, row
 * after row, every A, every B, and each quorum member's share x·A.
 *
 * @param digest of the state as it was sent; at the closing, that of the last answer
 */
@SuppressWarnings("ArrayRecordComponent")
record ClosedSheet(List<List<Point>> columns, int width, byte[] digest) {
    static final int A = 0;
    static final int B = 1;
    static final int SHARES = 2;

    static int width(int slots) {
        return 1 + (slots + TallyTerms.SLOTS_PER_MASK - 1) / TallyTerms.SLOTS_PER_MASK;
    }

    /** A score's gate counts the slots that reach the next one, and its masks have a bit for each slot that reaches it. */
    static ClosedSheet closing(Rungs answers, ScoreLadder ladder) {
        return new ClosedSheet(
                List.of(column(answers.a(), ladder), column(answers.b(), ladder)),
                width(answers.a().size()),
                answers.digest());
    }

    static ClosedSheet of(List<List<Point>> columns, int width) {
        return new ClosedSheet(columns, width, ChainHashes.state(Points.encodeRows(columns)));
    }

    static ClosedSheet read(BodyReader in, int columns, int rows, int width) {
        int start = in.position();
        return new ClosedSheet(in.rows(columns, rows * width), width, ChainHashes.state(in.since(start)));
    }

    int cells() {
        return columns.get(A).size();
    }

    int rows() {
        return cells() / width;
    }

    private static List<Point> column(List<List<Point>> slots, ScoreLadder ladder) {
        int first = ladder.firstWinning();
        int rows = ladder.winningRungs();
        int masksPerRow = width(slots.size()) - 1;
        List<Point> gates = CURVE.sum(Lists.tabulate(
                rows, row -> row + 1 < rows ? Lists.map(slots, rungs -> rungs.get(first + row + 1)) : List.of()));
        List<Point> masks = Collections.nCopies(rows * masksPerRow, Point.INFINITY);
        for (int bit = TallyTerms.SLOTS_PER_MASK - 1; bit >= 0; bit--) {
            List<Point> bits = new ArrayList<>();
            for (int i = 0; i < masks.size(); i++) {
                int slot = i % masksPerRow * TallyTerms.SLOTS_PER_MASK + bit;
                bits.add(slot < slots.size() ? slots.get(slot).get(first + i / masksPerRow) : Point.INFINITY);
            }
            masks = CURVE.add(CURVE.add(masks, masks), bits);
        }
        List<Point> cells = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            cells.add(gates.get(row));
            cells.addAll(masks.subList(row * masksPerRow, (row + 1) * masksPerRow));
        }
        return cells;
    }
}
