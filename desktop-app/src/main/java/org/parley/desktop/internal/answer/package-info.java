/** Ticking and ranking a meeting's slots. Nothing here leaves the device until the user sends it. */
@NullMarked
package org.parley.desktop.internal.answer;

import org.jspecify.annotations.NullMarked;
