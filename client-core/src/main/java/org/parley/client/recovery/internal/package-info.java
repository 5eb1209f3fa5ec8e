/**
 * What a device does after a restored relay has gone on from an older state: it keeps its own branch of each channel, and turns
 * that into new entries on the relay's.
 */
@NullMarked
package org.parley.client.recovery.internal;

import org.jspecify.annotations.NullMarked;
