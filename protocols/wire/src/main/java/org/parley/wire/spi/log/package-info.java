/**
 * A channel's entries as both the relay and clients see them, and the rules of membership that both apply. Bodies are
 * opaque here.
 */
@NullMarked
package org.parley.wire.spi.log;

import org.jspecify.annotations.NullMarked;
