/**
 * The tally's two visits as pure functions on byte strings, and the protocol that strings them together. Start at
 * {@link org.parley.tally.spi.Tally}.
 */
@NullMarked
package org.parley.tally.internal;

import org.jspecify.annotations.NullMarked;
