package org.parley.multiset.internal.plan;

import org.parley.crypto.Costs;

/**
 * What operations cost, in multiples of a cryptosystem's {@link Costs#multiplyMicros}; see {@link Costs.Micros}.
 *
 * @param productTerm a term in a product of polynomials, whose weights and values each serve many sums
 * @param element reading, matching and hashing one element
 */
record Prices(
        double encrypt,
        double multiply,
        double sum,
        double term,
        double productTerm,
        double add,
        double makeShare,
        double checkShare,
        double block,
        double element) {
    /** They decide which scores a run of version 1 prepares together, and so must stay as they are. */
    static final Prices VERSION_1 = new Prices(0.2, 1, 0.6, 0.15, 0.15, 0.01, 0.8, 0.25, 0, 0);

    private static final double ELEMENT_MICROS = 40;
    private static final double PRODUCT_TERM = 0.75;

    /** With a {@code dealt} key, each share is also multiplied by its Lagrange coefficient. */
    static Prices of(Costs costs, boolean dealt) {
        Costs.Micros micros = costs.micros();
        double unit = costs.multiplyMicros();
        return new Prices(
                micros.encrypt() / unit,
                (micros.sum() + micros.term()) / unit,
                micros.sum() / unit,
                micros.term() / unit,
                PRODUCT_TERM * micros.term() / unit,
                micros.add() / unit,
                micros.makeShare() / unit,
                (micros.checkShare() + (dealt ? micros.term() : 0)) / unit,
                micros.block() / unit,
                ELEMENT_MICROS / unit);
    }
}
