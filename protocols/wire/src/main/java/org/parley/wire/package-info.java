/**
 * The one part of the wire protocol that a program using the client meets: a server's refusal. The rest is internal.
 */
@NullMarked
package org.parley.wire;

import org.jspecify.annotations.NullMarked;
