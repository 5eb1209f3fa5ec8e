/** What a platform provides so that a vault can live on it. It is promised to nobody outside Parley's own modules. */
@NullMarked
package org.parley.client.vault.spi;

import org.jspecify.annotations.NullMarked;
