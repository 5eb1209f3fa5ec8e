/** What the app takes from Android: the keystore, jobs, notifications and the calendar. */
@NullMarked
package org.parley.android.internal.platform;

import org.jspecify.annotations.NullMarked;
