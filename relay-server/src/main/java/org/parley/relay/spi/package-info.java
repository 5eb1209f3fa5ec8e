/** How the command line starts and administers a relay. */
@NullMarked
package org.parley.relay.spi;

import org.jspecify.annotations.NullMarked;
