/** What the client says to people about meetings, friends and chat, in their language. */
@NullMarked
package org.parley.client.text.spi;

import org.jspecify.annotations.NullMarked;
