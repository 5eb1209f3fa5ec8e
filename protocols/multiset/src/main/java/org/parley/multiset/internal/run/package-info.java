/**
 * One party's side of a schedule: encrypted polynomials, blinding, threshold decryption and publishing. Messages are
 * received inside suppliers and checkpoints only, so replaying a finished step decodes nothing.
 */
@NullMarked
package org.parley.multiset.internal.run;

import org.jspecify.annotations.NullMarked;
