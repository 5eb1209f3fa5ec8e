/** What a generated program runs on. It makes parallel blocks, messages, randomness and time deterministic, so that a run can be replayed. */
@NullMarked
package org.parley.l1.internal.runtime;

import org.jspecify.annotations.NullMarked;
