/** What the run engine and L1 need of this module beyond its API: the log under a party, and the worker pool. */
@NullMarked
package org.parley.api.spi;

import org.jspecify.annotations.NullMarked;
