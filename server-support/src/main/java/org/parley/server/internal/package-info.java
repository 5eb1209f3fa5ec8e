/**
 * What the relay and the keyserver share: the TLS listener that turns frames into calls on a service, and private,
 * durable storage. Nothing here knows of channels or accounts.
 */
@NullMarked
package org.parley.server.internal;

import org.jspecify.annotations.NullMarked;
