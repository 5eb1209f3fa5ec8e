/** The client's encrypted files. Nothing here knows what they hold. */
@NullMarked
package org.parley.client.vault.internal;

import org.jspecify.annotations.NullMarked;
