/**
 * Measures the tally: whole runs beside MPyC, single visits, and a quorum. Every result is checked against the
 * plain answer.
 */
@NullMarked
package org.parley.benchmarks.tally;

import org.jspecify.annotations.NullMarked;
