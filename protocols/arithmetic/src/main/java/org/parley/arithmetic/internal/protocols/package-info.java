/** The protocols that users run, and how their files of numbers are read. */
@NullMarked
package org.parley.arithmetic.internal.protocols;

import org.jspecify.annotations.NullMarked;
