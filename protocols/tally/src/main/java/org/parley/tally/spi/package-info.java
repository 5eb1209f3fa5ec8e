/** The tally's steps, as runs and meetings take them. */
@NullMarked
package org.parley.tally.spi;

import org.jspecify.annotations.NullMarked;
