/**
 * What the relay and the keyserver share: the TLS listener that turns frames into calls on a service, and private,
 * durable storage. Nothing here knows of channels or accounts.
 */
@NullMarked
package org.parley.server.spi;

import org.jspecify.annotations.NullMarked;
