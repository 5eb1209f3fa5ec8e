/**
 * Who is who: certificates and the requests for them, the keys that they name, and TLS between their holders. All
 * primitives come from the JDK or Bouncy Castle.
 */
@NullMarked
package org.parley.wire.spi.pki;

import org.jspecify.annotations.NullMarked;
