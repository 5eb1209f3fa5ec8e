/** Computing on private numbers inside a protocol. {@link org.parley.arithmetic.TwoParty} and {@link org.parley.arithmetic.Orlandi} each start an {@link org.parley.arithmetic.Arithmetic}. */
@NullMarked
package org.parley.arithmetic;

import org.jspecify.annotations.NullMarked;
