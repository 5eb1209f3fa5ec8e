/**
 * Requests, replies and pushes, their framing, and a client's connection. Every request can be sent again after a lost
 * reply.
 */
@NullMarked
package org.parley.wire.spi.rpc;

import org.jspecify.annotations.NullMarked;
