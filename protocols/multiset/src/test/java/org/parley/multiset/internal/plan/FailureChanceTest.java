package org.parley.multiset.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.parley.multiset.internal.formula.Bounds;

/** Works out the chance that a bin overflows or a table cannot be filled. */
class FailureChanceTest {
    private static final double[] LOG_FACTORIAL = new double[LookupTable.MAX_KEYS + 1];

    static {
        for (int n = 1; n < LOG_FACTORIAL.length; n++) {
            LOG_FACTORIAL[n] = LOG_FACTORIAL[n - 1] + Math.log(n);
        }
    }

    private static double logChoose(int n, int k) {
        return LOG_FACTORIAL[n] - LOG_FACTORIAL[k] - LOG_FACTORIAL[n - k];
    }

    private static double allowedFor(int ciphertexts) {
        return Math.scalb((double) ciphertexts, -Layout.SAFETY_BITS);
    }

    /** More keys only make it likelier, so each shape is checked with the most keys that get it. */
    @Test
    void everyTableCanBeFilledExceptWithItsAllowedChance() {
        for (int keys = 2; keys <= LookupTable.MAX_KEYS; keys++) {
            LookupTable.Shape shape = LookupTable.Shape.holding(keys);
            if (keys == LookupTable.MAX_KEYS || !shape.equals(LookupTable.Shape.holding(keys + 1))) {
                assertThat(stuckGroups(keys, shape))
                        .as("%d keys in %s", keys, shape)
                        .isLessThanOrEqualTo(allowedFor(shape.cells()));
            }
        }
    }

    @Test
    void theBoundSeesAShapeThatIsTooSmall() {
        assertThat(stuckGroups(2, new LookupTable.Shape(3, 10))).isBetween(0.000999, 0.001001);
        assertThat(stuckGroups(1000, new LookupTable.Shape(9, 150))).isGreaterThan(1);
    }

    /**
     * The expected number of groups of keys in which none has a cell to itself. In a column of b cells, s keys leave none alone with
     * the chance s! / b^s · [x^s] (e^x − x)^b, and that coefficient is at most (e^x − x)^b / x^s for every x > 0.
     */
    private static double stuckGroups(int keys, LookupTable.Shape shape) {
        double b = shape.rows();
        double groups = 0;
        double x = Math.sqrt(3 / b);
        for (int s = 2; s <= keys; s++) {
            // Any x gives a bound. This one moves towards the best.
            x *= Math.sqrt(s * (Math.exp(x) - x) / (b * x * Math.expm1(x)));
            double logInOneColumn = s <= 3
                    ? (1 - s) * Math.log(b)
                    : LOG_FACTORIAL[s] - s * Math.log(b * x) + b * Math.log(Math.exp(x) - x);
            groups += Math.exp(logChoose(keys, s) + shape.columns() * Math.min(0, logInOneColumn));
        }
        return groups;
    }

    /** Against the exact binomial tail, for a set whose elements all have the most copies allowed. */
    @Test
    void aBinOverflowsWithItsAllowedChanceAtMost() {
        for (int size : List.of(1, 5, 32, 100, 1000, 10_000, 100_000)) {
            for (int height : List.of(1, 2, 7, size)) {
                for (int bins = 2; bins <= size && height <= size; bins *= 2) {
                    int capacity = new Layout(bins, 1, true, true).capacity(new Bounds(size, size, height));
                    int elements = size / height;
                    double overflow = 0;
                    for (int held = capacity / height + 1;
                            held <= Math.min(elements, capacity / height + 5000);
                            held++) {
                        overflow += Math.exp(logChoose(elements, held)
                                - held * Math.log(bins)
                                + (elements - held) * Math.log1p(-1.0 / bins));
                    }
                    assertThat(capacity).isBetween(height, size);
                    assertThat(overflow)
                            .as("%d copies, %d alike, in %d bins", size, height, bins)
                            .isLessThanOrEqualTo(allowedFor(capacity + 1));
                }
            }
        }
    }
}
