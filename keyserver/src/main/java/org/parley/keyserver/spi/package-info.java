/** How the command line starts and administers a keyserver. */
@NullMarked
package org.parley.keyserver.spi;

import org.jspecify.annotations.NullMarked;
