/** How the command line reads, compiles and runs L1 programs. */
@NullMarked
package org.parley.l1.spi;

import org.jspecify.annotations.NullMarked;
