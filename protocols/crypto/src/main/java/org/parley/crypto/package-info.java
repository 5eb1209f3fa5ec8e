/**
 * Additively homomorphic threshold cryptosystems behind one interface. Start at {@link
 * org.parley.crypto.Cryptosystems}, or implement {@link org.parley.crypto.Cryptosystem} to plug one in.
 */
@NullMarked
package org.parley.crypto;

import org.jspecify.annotations.NullMarked;
