/** What L1 and the command line need of Yao's protocol beyond its API. */
@NullMarked
package org.parley.garbled.spi;

import org.jspecify.annotations.NullMarked;
