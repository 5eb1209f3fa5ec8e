package org.parley.multiset.internal.plan;

import org.parley.multiset.internal.formula.Bounds;
import org.parley.multiset.internal.formula.Formula;

/** A formula that one party works out in the clear, with its multiplicities cut to {@code bounds.height()}. */
public record Own(int party, Formula formula, Bounds bounds) {
    static Own of(Formula formula) {
        return of(formula, Integer.MAX_VALUE);
    }

    static Own of(Formula formula, int maxMultiplicity) {
        return new Own(formula.owner(), formula, formula.bounds().cappedAt(maxMultiplicity));
    }

    /** How many roots, probes or rows it is padded to. */
    public int size() {
        return bounds.size();
    }
}
