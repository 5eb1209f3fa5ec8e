package org.parley.multiset.internal.plan;

import org.parley.multiset.internal.formula.Bounds;

/**
 * How a schedule cuts up its work.
 *
 * @param bins how many bins elements are hashed into; every polynomial exists once for each
 * @param partSize the most ciphertexts in one entry of the log, where a step can be cut
 * @param tables whether a {@link LookupTable} may stand in for a polynomial
 * @param privateProbes whether a plain query's probes are decrypted for their reader alone
 */
public record Layout(int bins, int partSize, boolean tables, boolean privateProbes) {
    /** One polynomial for a set and one message for a step, as the formulas are written. */
    public static final Layout WHOLE = new Layout(1, Integer.MAX_VALUE, false, false);

    /**
     * A table or a bin may fail with a chance of 2 to the minus this, for each ciphertext that it takes. A query posts at most
     * 2^29 bytes, so at most 2^24 ciphertexts, and all its tables and bins together fail with a chance of 2^−41 at most.
     */
    public static final int SAFETY_BITS = 65;

    private static final int PART_SIZE = 8192;

    /** A sum of this many terms makes its ciphertext count double, so that no part takes long. */
    private static final int TERMS_FOR_DOUBLE = 64;

    static Layout streamed(int bins, boolean privateProbes) {
        return new Layout(bins, PART_SIZE, true, privateProbes);
    }

    /**
     * How many copies a bin must have room for. With multiplicities of at most h that add up to at most k, the load X of
     * a bin has no larger exponential moments than h times a Poisson variable with the mean μ = k / (h · bins). So by
     * Chernoff's bound, P(X ≥ a·h) ≤ e^−μ · (e·μ / a)^a.
     */
    public int capacity(Bounds bounds) {
        if (bins == 1 || bounds.size() == 0) {
            return bounds.size();
        }
        double mean = (double) bounds.size() / bounds.height() / bins;
        long a = (long) mean + 2;
        while (a * StrictMath.log(a / mean) - a + mean + StrictMath.log((double) a * bounds.height())
                < SAFETY_BITS * StrictMath.log(2)) {
            a += 1 + a / 1024;
        }
        return (int) Math.min(bounds.size(), a * bounds.height() - 1);
    }

    /** Parts for so many ciphertexts. */
    public Parts parts(long count) {
        return parts(count, 1, 0);
    }

    /** Parts for items of {@code width} ciphertexts each, of which each is a sum of about so many terms. */
    public Parts parts(long count, long width, long terms) {
        long each =
                partSize == Integer.MAX_VALUE ? count : partSize / (1 + terms / TERMS_FOR_DOUBLE) / Math.max(1, width);
        return new Parts(Bounds.clamp(count), Math.max(1, Bounds.clamp(each)));
    }

    /** Parts for the bins of polynomials that have so many coefficients in each. */
    public Parts binParts(long width) {
        return parts(bins, width, width / 2);
    }
}
