package org.parley.multiset.internal.plan;

/**
 * What operations cost, in multiples of a cryptosystem's {@link Costs#multiplyMicros}.
 *
 * @param sum a weighted sum, without its terms
 * @param add an addition, and decoding its operand
 * @param block turning bytes into a plaintext
 * @param elementMicros reading, matching and hashing one element, in microseconds
 */
record Prices(
        double encrypt,
        double multiply,
        double sum,
        double term,
        double add,
        double makeShare,
        double checkShare,
        double block,
        double elementMicros) {
    /** No job that the benchmarks run takes longer than these say. */
    static final Prices MEASURED = new Prices(0.2, 1, 0.6, 0.15, 0.02, 0.45, 0.2, 0.2, 40);

    /** They decide which scores a run of version 1 prepares together, and so must stay as they are. */
    static final Prices VERSION_1 = new Prices(0.2, 1, 0.6, 0.15, 0.01, 0.8, 0.25, 0, 0);
}
