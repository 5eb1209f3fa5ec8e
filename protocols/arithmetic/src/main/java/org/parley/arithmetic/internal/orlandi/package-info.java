/** Orlandi's protocol as Jakobsen, Makkes and Nielsen describe it: additive shares under public commitments, and triples that are made with Paillier encryption, tested and distilled. */
@NullMarked
package org.parley.arithmetic.internal.orlandi;

import org.jspecify.annotations.NullMarked;
