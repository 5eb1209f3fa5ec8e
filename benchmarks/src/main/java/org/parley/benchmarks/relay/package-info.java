/** What a relay sustains, measured on real processes. */
@NullMarked
package org.parley.benchmarks.relay;

import org.jspecify.annotations.NullMarked;
