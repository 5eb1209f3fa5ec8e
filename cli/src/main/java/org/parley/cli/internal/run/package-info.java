/** The commands that simulate, start and join runs of any protocol. */
@NullMarked
package org.parley.cli.internal.run;

import org.jspecify.annotations.NullMarked;
