package org.parley.multiset.internal.plan;

import java.util.List;
import java.util.function.IntFunction;
import org.parley.multiset.internal.formula.Formula;

/**
 * The formulas for each score from {@code highest} down to {@code lowest}.
 *
 * @param search whether only the elements of the first non-empty score are asked for, rather than one formula's value
 */
public record Goal(boolean search, int highest, int lowest, IntFunction<List<Formula>> atScore) {}
