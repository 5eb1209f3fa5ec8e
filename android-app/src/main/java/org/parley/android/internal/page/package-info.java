/** What every page is built on: the activity that shows it, its surroundings, and its text fields. */
@NullMarked
package org.parley.android.internal.page;

import org.jspecify.annotations.NullMarked;
