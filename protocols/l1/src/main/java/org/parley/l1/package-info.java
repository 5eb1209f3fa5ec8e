/** What Java code needs in order to add built-in functions and encryption schemes to the L1 language. Start with {@link org.parley.l1.Library}. */
@NullMarked
package org.parley.l1;

import org.jspecify.annotations.NullMarked;
