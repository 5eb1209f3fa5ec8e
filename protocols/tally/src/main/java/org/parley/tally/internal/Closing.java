package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;

/**
 * The sheet that follows, linearly and publicly, from the last answer. Score T's gate counts the slots that reach T + 1,
 * and its masks have a bit for each slot that reaches T.
 */
public final class Closing implements GatesAndMasks {
    private final TallyTerms terms;
    private final State answers;
    private final Ladder ladder;

    public Closing(TallyTerms terms, State answers) {
        this.terms = terms;
        this.answers = answers;
        this.ladder = terms.ladder(answers.header().answered(), answers.header().required());
    }

    @Override
    public List<Point> cells(int column, Span rows) {
        int first = ladder.rungs() - ladder.winningScores() + rows.from();
        int count = Math.min(rows.size() + 1, ladder.rungs() - first);
        List<List<Point>> slots = Lists.tabulate(
                terms.slots(), slot -> answers.points((2 * slot + column) * ladder.rungs() + first, count));

        List<Point> gates = CURVE.sum(Lists.tabulate(
                rows.size(), row -> row + 1 < count ? Lists.map(slots, rungs -> rungs.get(row + 1)) : List.of()));
        List<Point> masks = masks(slots, rows.size());
        List<Point> cells = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            cells.add(gates.get(row));
            cells.addAll(masks.subList(row * terms.masks(), (row + 1) * terms.masks()));
        }
        return cells;
    }

    /** Σ 2^bit · rung over each block of slots, by Horner's rule. */
    private List<Point> masks(List<List<Point>> slots, int rows) {
        List<Point> masks = Collections.nCopies(rows * terms.masks(), Point.INFINITY);
        for (int bit = TallyTerms.SLOTS_PER_MASK - 1; bit >= 0; bit--) {
            List<Point> bits = new ArrayList<>();
            for (int i = 0; i < masks.size(); i++) {
                int slot = i % terms.masks() * TallyTerms.SLOTS_PER_MASK + bit;
                bits.add(slot < slots.size() ? slots.get(slot).get(i / terms.masks()) : Point.INFINITY);
            }
            masks = CURVE.add(CURVE.add(masks, masks), bits);
        }
        return masks;
    }
}
