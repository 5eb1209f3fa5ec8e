/**
 * The desktop app's window, its first start and its settings. It holds no protocol logic: all of that is in the
 * client.
 */
@NullMarked
package org.parley.desktop.internal;

import org.jspecify.annotations.NullMarked;
