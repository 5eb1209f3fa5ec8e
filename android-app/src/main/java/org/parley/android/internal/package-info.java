/** The Android app's components, and how they show a page. The pages themselves are in the packages below. */
@NullMarked
package org.parley.android.internal;

import org.jspecify.annotations.NullMarked;
