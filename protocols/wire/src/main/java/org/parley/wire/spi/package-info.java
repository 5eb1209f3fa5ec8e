/** What Parley's own modules share. It is promised to nobody outside them. */
@NullMarked
package org.parley.wire.spi;

import org.jspecify.annotations.NullMarked;
