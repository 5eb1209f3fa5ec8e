package org.parley.multiset.internal.plan;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.function.IntFunction;
import org.parley.multiset.internal.formula.Formula;

/**
 * The formulas for each score from {@code highest} down to {@code lowest}.
 *
 * @param search whether only the elements of the first non-empty score are asked for, rather than one formula's value
 */
public record Goal(boolean search, int highest, int lowest, IntFunction<List<Formula>> atScore) {
    /** The sets that the first score is computed from. */
    public List<Formula.Held> firstLeaves() {
        return highest < lowest
                ? List.of()
                : atScore.apply(highest).stream()
                        .flatMap(formula -> formula.leaves().stream())
                        .collect(toList());
    }
}
