package org.parley.multiset.internal.plan;

import java.util.List;
import java.util.Optional;

/**
 * An encrypted polynomial that the parties will compute, whose roots are a multiset's elements and random padding. Each
 * is one object, however many formulas use it. With several bins it stands for one polynomial in each, all of one degree.
 */
public sealed interface Poly {
    int degree();

    /** Encrypted by the party who knows it. */
    record Encrypted(Own own, @Override int degree) implements Poly {}

    /** A union: each party in turn multiplies its factor into the product so far, which starts as {@code base}. */
    record Product(
            Optional<Poly> base,
            List<Own> factors,
            @Override int degree) implements Poly {}

    /** An intersection of reductions: a random combination, made by the committee, whose roots are the common ones. */
    record Mixture(List<Reduction> operands, @Override int degree) implements Poly {}

    /** The roots of {@code of} whose multiplicity is above {@code by}. */
    record Reduction(Poly of, int by) {}
}
