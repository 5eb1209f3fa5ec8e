/**
 * Arithmetic modulo a large odd number, on GMP where the parley-gmp module can load it and on BigInteger elsewhere.
 * All of it runs in variable time, except for {@code Backend.powSecret} on GMP.
 */
@NullMarked
package org.parley.crypto.spi.modular;

import org.jspecify.annotations.NullMarked;
