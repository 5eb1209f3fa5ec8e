package org.parley.arithmetic.internal.orlandi;

/**
 * How RandomTriple gets its security: of all pairs made, {@code tested} are audited, and the others form buckets of
 * 2d + 1, one for each resulting triple. With λ = tested / kept and M triples, a cheater gets d + 1 leaky ones into one
 * bucket unnoticed with a chance below 2^−s if s &lt; d·log₂M + (d + 1)·log₂ln(1 + λ) + 2.
 */
public record Distillation(int triples, int degree, int tested) {
    /** Making a few more triples than are needed can be cheaper, since it makes one bucket harder to hit. */
    private static final int MOST_SPARE = 8;

    /** The choice with the fewest pairs. StrictMath makes it the same on every device. */
    public static Distillation cheapest(int security, int needed) {
        Distillation best = new Distillation(needed, 0, 0);
        double fewest = Double.POSITIVE_INFINITY;
        for (int m = needed; m <= needed + MOST_SPARE; m++) {
            for (int d = 1; d <= security; d++) {
                double exponent = (security - 2 - d * StrictMath.log(m) / StrictMath.log(2)) / (d + 1);
                double lambda = StrictMath.expm1(StrictMath.pow(2, exponent));
                int kept = (2 * d + 1) * m;
                double tested = Math.floor(lambda * kept) + 1;
                if (kept + tested < fewest) {
                    fewest = kept + tested;
                    best = new Distillation(m, d, (int) tested);
                }
            }
        }
        return best;
    }

    public int kept() {
        return (2 * degree + 1) * triples;
    }

    public int pairs() {
        return kept() + tested;
    }
}
