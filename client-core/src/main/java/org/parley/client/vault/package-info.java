/** How the key of the client's encrypted files is kept. The vault itself is internal. */
@NullMarked
package org.parley.client.vault;

import org.jspecify.annotations.NullMarked;
