/** How a client reaches its servers. A platform supplies this; nobody outside the project is promised it. */
@NullMarked
package org.parley.client.account.spi;

import org.jspecify.annotations.NullMarked;
