/** The two-party suite of Pullonen, Bogdanov and Schneider. "Algorithm n" is their numbering. */
@NullMarked
package org.parley.arithmetic.internal.twoparty;

import org.jspecify.annotations.NullMarked;
