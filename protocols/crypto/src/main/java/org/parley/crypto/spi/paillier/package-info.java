/**
 * Paillier with g = N + 1, under one party's own key or a threshold key as Damgård and Jurik share it. A number m is
 * encrypted as (1 + mN) · h^r modulo N², where h is an N-th power.
 */
@NullMarked
package org.parley.crypto.spi.paillier;

import org.jspecify.annotations.NullMarked;
