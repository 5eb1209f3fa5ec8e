/** The tree behind an expression, its text form, and bounds on its value. All of it is public knowledge in a run. */
@NullMarked
package org.parley.multiset.internal.formula;

import org.jspecify.annotations.NullMarked;
