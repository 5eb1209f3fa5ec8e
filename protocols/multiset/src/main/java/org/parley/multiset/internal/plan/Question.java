package org.parley.multiset.internal.plan;

import java.util.List;
import java.util.Optional;
import org.parley.multiset.internal.formula.Bounds;
import org.parley.multiset.internal.formula.Formula;

/**
 * How one formula's value is found. It lies within what the readers hold, so each reader first learns which of its own
 * candidates are in it.
 *
 * @param readers each reader's candidates; none if the value is empty whatever the inputs
 * @param conditions what a candidate must be a root of
 * @param tables what a candidate must be a key of; all have one shape
 * @param bounds on the value as it is published
 */
public record Question(
        Formula formula,
        List<Own> readers,
        List<Poly.Reduction> conditions,
        List<LookupTable> tables,
        Bounds bounds,
        Optional<Pool> pool) {
    /**
     * For Rd_t of a plain union: the readers publish all their copies of the elements that are in the value. That is the
     * value with t more copies of each element, so it says nothing else.
     */
    public record Pool(Question union, int by) {}

    Question(Formula formula, List<Own> readers, List<Poly.Reduction> conditions, Bounds bounds) {
        this(formula, readers, conditions, List.of(), bounds, Optional.empty());
    }

    /** The question whose value the readers publish. */
    public Question published() {
        return pool.map(Pool::union).orElse(this);
    }

    public Optional<Own> candidatesOf(int party) {
        return readers.stream().filter(reader -> reader.party() == party).findFirst();
    }

    /** The number of candidates that a party has, padding included. */
    public int slotsOf(int party) {
        return candidatesOf(party).map(Own::size).orElse(0);
    }

    /** A bound on the terms that it takes to test one candidate against the conditions. */
    public long terms() {
        return conditions.stream()
                .mapToLong(condition -> condition.of().degree() + 1L)
                .sum();
    }
}
