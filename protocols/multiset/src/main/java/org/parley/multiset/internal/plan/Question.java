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
 * @param bounds on the value as it is published
 */
public record Question(Formula formula, List<Own> readers, List<Poly.Reduction> conditions, Bounds bounds) {
    public Optional<Own> candidatesOf(int party) {
        return readers.stream().filter(reader -> reader.party() == party).findFirst();
    }

    /** The number of candidates that a party has, padding included. */
    public int slotsOf(int party) {
        return candidatesOf(party).map(Own::size).orElse(0);
    }
}
