/** The lists that the app opens on, and the settings. */
@NullMarked
package org.parley.android.internal.home;

import org.jspecify.annotations.NullMarked;
