/**
 * JMH benchmarks of the cryptosystems' operations and of the curve under ElGamal. Times are for one item of a batch.
 */
@NullMarked
package org.parley.benchmarks.primitives;

import org.jspecify.annotations.NullMarked;
