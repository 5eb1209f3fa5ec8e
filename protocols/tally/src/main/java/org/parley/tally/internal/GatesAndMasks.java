package org.parley.tally.internal;

import java.util.List;
import org.parley.crypto.spi.curve.Point;

/** The rows of gates and masks that a finisher starts from. */
@FunctionalInterface
public interface GatesAndMasks {
    int A = 0;
    int B = 1;
    /** The column of the first decryption share. */
    int SHARES = 2;

    /** One column's points in these rows, row after row. */
    List<Point> cells(int column, Span rows);

    /** The sheet that a finish left. */
    static GatesAndMasks of(TallyTerms terms, State state) {
        int height = terms.ladder(state.header().answered(), state.header().required())
                .winningScores();
        int width = terms.rowWidth();
        return (column, rows) -> state.points((column * height + rows.from()) * width, rows.size() * width);
    }
}
