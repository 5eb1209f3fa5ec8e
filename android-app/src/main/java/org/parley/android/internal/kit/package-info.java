/** The look of the app, made of the framework's own widgets, and the few layouts that pages are put together from. */
@NullMarked
package org.parley.android.internal.kit;

import org.jspecify.annotations.NullMarked;
