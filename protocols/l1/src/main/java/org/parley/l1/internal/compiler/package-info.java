/** Checks a tree's names and types for one player, and writes that player's Java program. */
@NullMarked
package org.parley.l1.internal.compiler;

import org.jspecify.annotations.NullMarked;
