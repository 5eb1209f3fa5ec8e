/**
 * Threshold Paillier as Damgård and Jurik share it, with safe primes and g = N + 1. A number m is encrypted as (1 +
 * mN) · h^r modulo N², where h is an N-th power that the dealer chose.
 */
@NullMarked
package org.parley.crypto.internal.paillier;

import org.jspecify.annotations.NullMarked;
