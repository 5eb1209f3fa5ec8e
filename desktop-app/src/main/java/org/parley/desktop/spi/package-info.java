/** How the command line starts the desktop app. */
@NullMarked
package org.parley.desktop.spi;

import org.jspecify.annotations.NullMarked;
