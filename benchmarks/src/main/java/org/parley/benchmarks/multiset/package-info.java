/**
 * The four reconciliation protocols in their worst case, in the simulator. Every run is checked against the known
 * answer.
 */
@NullMarked
package org.parley.benchmarks.multiset;

import org.jspecify.annotations.NullMarked;
