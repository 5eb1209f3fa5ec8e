/**
 * The keyserver: it certifies users and relays, and deals threshold keys. It keeps no whole key and no share that it
 * could read.
 */
@NullMarked
package org.parley.keyserver.internal;

import org.jspecify.annotations.NullMarked;
