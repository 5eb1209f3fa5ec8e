/**
 * Where the relay keeps channels: one contract, on MongoDB and on SQLite. A store decides races and nothing else; the
 * rules of access are above it.
 */
@NullMarked
package org.parley.relay.internal.store;

import org.jspecify.annotations.NullMarked;
