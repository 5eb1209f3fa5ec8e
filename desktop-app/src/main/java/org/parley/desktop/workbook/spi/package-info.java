/** Reads workbooks for the desktop app and the command line. Its library runs neither on Android nor in a browser. */
@NullMarked
package org.parley.desktop.workbook.spi;

import org.jspecify.annotations.NullMarked;
