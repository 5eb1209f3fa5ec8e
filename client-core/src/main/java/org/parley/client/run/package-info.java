/**
 * Runs of any protocol over the relay: starting, joining and following them. The engine that makes them durable is
 * internal.
 */
@NullMarked
package org.parley.client.run;

import org.jspecify.annotations.NullMarked;
