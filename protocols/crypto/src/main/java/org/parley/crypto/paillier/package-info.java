/** Paillier's cryptosystem under one party's own key, with g = N + 1. Plaintexts count modulo N, and ciphertexts are numbers modulo N². */
@NullMarked
package org.parley.crypto.paillier;

import org.jspecify.annotations.NullMarked;
