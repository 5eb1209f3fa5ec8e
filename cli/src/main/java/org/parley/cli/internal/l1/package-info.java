/** The commands for L1 programs. */
@NullMarked
package org.parley.cli.internal.l1;

import org.jspecify.annotations.NullMarked;
