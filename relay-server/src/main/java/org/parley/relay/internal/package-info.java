/**
 * The relay: who may read and append to a channel, and who is told of it. Only the store holds anything that matters;
 * connections, presence and turns are lost with the process, harmlessly.
 */
@NullMarked
package org.parley.relay.internal;

import org.jspecify.annotations.NullMarked;
