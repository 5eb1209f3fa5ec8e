/** One meeting: answering it, where it stands, and what its organiser can do. */
@NullMarked
package org.parley.android.internal.meeting;

import org.jspecify.annotations.NullMarked;
