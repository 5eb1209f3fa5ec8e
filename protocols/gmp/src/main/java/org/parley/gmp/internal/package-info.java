/** The GMP back end for Paillier's arithmetic. It is found at run time and has no API of its own. */
@NullMarked
package org.parley.gmp.internal;

import org.jspecify.annotations.NullMarked;
