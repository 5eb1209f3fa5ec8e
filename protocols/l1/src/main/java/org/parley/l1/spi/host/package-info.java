/** The only code of a protocol that touches the machine: the Java compiler, and the clock for time-outs and benchmarks. */
@NullMarked
package org.parley.l1.spi.host;

import org.jspecify.annotations.NullMarked;
