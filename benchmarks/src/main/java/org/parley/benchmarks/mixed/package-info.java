/** Garbling speed, and the L1 paper's case studies. */
@NullMarked
package org.parley.benchmarks.mixed;

import org.jspecify.annotations.NullMarked;
