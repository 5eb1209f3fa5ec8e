/**
 * Threshold ElGamal in the exponent, on secp256k1 or P-384. A number m is encrypted as (r·G, m·G + r·P) and decrypts
 * to m·G.
 */
@NullMarked
package org.parley.crypto.spi.elgamal;

import org.jspecify.annotations.NullMarked;
