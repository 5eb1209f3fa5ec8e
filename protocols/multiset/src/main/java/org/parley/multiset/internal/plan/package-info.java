/** Turns a query into a schedule of steps, and estimates its cost. Nothing here sees an input or a key. */
@NullMarked
package org.parley.multiset.internal.plan;

import org.jspecify.annotations.NullMarked;
