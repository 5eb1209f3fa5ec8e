/** Proposing a meeting, and changing one. Each form keeps what was chosen in its page's state. */
@NullMarked
package org.parley.android.internal.proposal;

import org.jspecify.annotations.NullMarked;
