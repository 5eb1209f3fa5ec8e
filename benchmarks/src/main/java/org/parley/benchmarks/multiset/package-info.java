/**
 * The four reconciliation protocols in their worst case, and expressions over large sets. Every run is checked against the
 * known answer.
 */
@NullMarked
package org.parley.benchmarks.multiset;

import org.jspecify.annotations.NullMarked;
