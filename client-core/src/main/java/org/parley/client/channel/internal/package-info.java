/**
 * A channel as its members see it: a verified, decrypted and cached log, and the visits that keep each one moving.
 * What entries mean is left to the packages above.
 */
@NullMarked
package org.parley.client.channel.internal;

import org.jspecify.annotations.NullMarked;
