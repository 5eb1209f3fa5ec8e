/**
 * What the app needs from the operating system: the tray, starting at log-in, and running only once. It also keeps the
 * app's own preferences.
 */
@NullMarked
package org.parley.desktop.internal.platform;

import org.jspecify.annotations.NullMarked;
