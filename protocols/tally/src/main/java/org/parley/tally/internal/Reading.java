package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;
import static org.parley.tally.internal.Points.G;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.parley.api.ProtocolFault;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.Tally.Verdict;

/**
 * Reads an open sheet, in which each point is its plaintext plus 1, times G. Above the best score all is 0; at it the
 * gate is 0 and the masks have the winners' bits; below it nothing is 0. Any other pattern is a fault.
 */
public final class Reading {
    private static final int STEP_BITS = TallyTerms.SLOTS_PER_MASK / 2;

    private Reading() {}

    public static Verdict verdict(TallyTerms terms, State state) {
        Ladder ladder = terms.ladder(state.header().answered(), state.header().required());
        int height = ladder.winningScores();
        int width = terms.rowWidth();
        List<Point> cells = state.points(0, height * width);
        List<List<Point>> rows = Lists.tabulate(height, row -> cells.subList(row * width, (row + 1) * width));

        int best = height - 1;
        while (best > 0 && rows.get(best).stream().allMatch(G::equals)) {
            best--;
        }
        check(rows.get(best).get(0).equals(G), "a score is hidden although none above it was reached");
        check(
                rows.subList(0, best).stream().noneMatch(row -> row.get(0).equals(G)),
                "a score below the best is not hidden");
        List<Integer> winners = slotsIn(rows.get(best).subList(1, width));
        check(winners.stream().allMatch(slot -> slot <= terms.slots()), "a winner is not among the slots");
        return new Verdict(
                winners.isEmpty() ? OptionalInt.empty() : OptionalInt.of(ladder.highest() - (height - 1 - best)),
                winners);
    }

    /** The set bits, counted from 1, of masks that are each their value plus 1, times G. */
    static List<Integer> slotsIn(List<Point> masks) {
        int[] values = valuesOf(masks);
        List<Integer> slots = new ArrayList<>();
        for (int block = 0; block < values.length; block++) {
            check(values[block] >= 0, "the winners cannot be read");
            for (int bit = 0; bit < TallyTerms.SLOTS_PER_MASK; bit++) {
                if ((values[block] >> bit & 1) == 1) {
                    slots.add(block * TallyTerms.SLOTS_PER_MASK + bit + 1);
                }
            }
        }
        return slots;
    }

    /** Each mask's value by baby steps and giant steps, or −1 if it is not below 2^16. All steps are always taken. */
    private static int[] valuesOf(List<Point> masks) {
        List<Point> babySteps = multiples(G);
        Map<Point, Integer> lowBytes = new HashMap<>();
        babySteps.forEach(point -> lowBytes.put(point, lowBytes.size()));
        List<Point> giantSteps = new ArrayList<>(List.of(Point.INFINITY));
        giantSteps.addAll(multiples(babySteps.get(babySteps.size() - 1)).subList(0, babySteps.size() - 1));

        int[] values = new int[masks.size()];
        Arrays.fill(values, -1);
        for (int block = 0; block < values.length; block++) {
            List<Point> rests = Points.subtract(Collections.nCopies(giantSteps.size(), masks.get(block)), giantSteps);
            for (int high = 0; high < rests.size(); high++) {
                Integer low = lowBytes.get(rests.get(high));
                if (low != null) {
                    values[block] = high << STEP_BITS | low;
                }
            }
        }
        return values;
    }

    /** 1 to 256 times the point. */
    private static List<Point> multiples(Point point) {
        List<Point> multiples = new ArrayList<>(List.of(point));
        while (multiples.size() < 1 << STEP_BITS) {
            multiples.addAll(
                    CURVE.add(multiples, Collections.nCopies(multiples.size(), multiples.get(multiples.size() - 1))));
        }
        return multiples;
    }

    static void check(boolean holds, String complaint) {
        if (!holds) {
            throw new ProtocolFault("The tally's result fails its check: " + complaint
                    + ". Someone finished with a wrong key or faulty software.");
        }
    }
}
