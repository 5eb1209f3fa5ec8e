/** What the two engines have in common. Nothing in or below this package is promised to users. */
@NullMarked
package org.parley.arithmetic.internal;

import org.jspecify.annotations.NullMarked;
