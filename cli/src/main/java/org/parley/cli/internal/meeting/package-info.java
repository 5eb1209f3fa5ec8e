/** The commands for meetings and calendars. */
@NullMarked
package org.parley.cli.internal.meeting;

import org.jspecify.annotations.NullMarked;
