/** The standard built-in functions. Every public static method of a library here is one, under its own name. */
@NullMarked
package org.parley.l1.internal.library;

import org.jspecify.annotations.NullMarked;
