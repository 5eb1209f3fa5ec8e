/** Reads L1 source into a tree. Nothing here knows about players or Java. */
@NullMarked
package org.parley.l1.internal.syntax;

import org.jspecify.annotations.NullMarked;
