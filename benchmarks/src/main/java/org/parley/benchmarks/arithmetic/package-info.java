/** Single-key Paillier, the two-party suite and Orlandi, beside their papers' figures and simpler ways to do the same. */
@NullMarked
package org.parley.benchmarks.arithmetic;

import org.jspecify.annotations.NullMarked;
