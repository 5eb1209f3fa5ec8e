/**
 * The machinery that the simulator and the run engine share, so that a protocol behaves the same in both. Nothing here
 * is a promise to users.
 */
@NullMarked
package org.parley.api.internal;

import org.jspecify.annotations.NullMarked;
