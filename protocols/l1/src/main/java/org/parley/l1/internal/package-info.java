/** Runs L1 programs, with all players in one process or as the protocol {@code l1}. */
@NullMarked
package org.parley.l1.internal;

import org.jspecify.annotations.NullMarked;
