/**
 * The tally finds the best of a meeting's public slots while each person posts only twice. A {@link
 * org.parley.tally.Rule} says what is best.
 */
@NullMarked
package org.parley.tally;

import org.jspecify.annotations.NullMarked;
